"""The JSON API. It knows no command and no game: the engine and selectors do the work."""
