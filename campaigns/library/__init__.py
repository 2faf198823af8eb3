"""A campaign's library and options: any game's, from its dataclasses and their `Ask`s alone."""
