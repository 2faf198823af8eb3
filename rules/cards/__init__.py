"""Item and ritual cards, for every game: their designs, and who knows what of each."""
