"""The page on which a referee designs a home-made game, and the file that carries a design."""
