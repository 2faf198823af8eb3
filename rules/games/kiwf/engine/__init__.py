"""The rules at work on a mutable copy of the table. Moves and the forecast both go through it."""
