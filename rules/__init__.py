"""The games and their dice, in pure Python: no Django, no clock, no global randomness."""
