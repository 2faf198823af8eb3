"""Treasure: gold, the loot pile, the party stash, the shop, starting gear and encumbrance.

Start at `commands/`, which has a module for each. `settings.py` holds what is stored of them.
"""
