"""Dice: the source of rolls, the notation parser, the roller and the odds."""
