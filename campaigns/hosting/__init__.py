"""What the owner does from a browser: let phones and tunnels in, back up, and allow referees."""
