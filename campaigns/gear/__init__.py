"""Gear: the rows of plain things in a character's pack, and using, giving and dropping them."""
