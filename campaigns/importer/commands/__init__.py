"""What changes a campaign by importing."""
