"""Gear: the plain things that anyone carries in any game, counted and weighed."""
