"""The library's shelves, the options (house rules), the game builder and random tables.

Forms are generated from a game's dataclasses and their `FieldSpec`s, so any game has them. Start
at `commands/`, which has a module for each of the four.
"""
