"""A home-made game's design, as data, as a file, and as it stands in the builder's form."""
