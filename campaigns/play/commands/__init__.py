"""Commands that every game shares. A game's own moves are in `rules/games/`."""
