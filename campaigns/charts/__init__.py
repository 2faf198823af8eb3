"""Pages that plot chances: odds, luck and the fight forecast."""
