"""The table: who sits at it, what they do there, and the record of it."""
