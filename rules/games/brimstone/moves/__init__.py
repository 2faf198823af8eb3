"""The commands of Brimstone, by subject."""
