"""Countdowns, repeats, clocks and events that follow the game's time, and its calendar."""
