"""People: signing up and in, guests, one-time links, and slowing down guessers."""
