"""Dice: where faces come from, the notation that asks for them, and their odds."""
