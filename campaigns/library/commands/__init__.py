"""The commands that change the library, the options, a game's design and random tables."""
