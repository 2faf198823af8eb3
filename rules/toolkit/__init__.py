"""The toolkit from which a small game is assembled. See docs/adding-a-game.md."""
