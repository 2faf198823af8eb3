"""Treasure: the loot pile, the party stash, the shop, and what a character can carry."""
