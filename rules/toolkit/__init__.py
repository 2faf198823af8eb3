"""The parts from which an ultralight game is put together. See docs/adding-a-game.md."""
