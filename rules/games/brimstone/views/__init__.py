"""What Brimstone shows and offers."""
