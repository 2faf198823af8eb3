"""Writing cards, and what happens to one in play."""
