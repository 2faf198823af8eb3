"""A feature that exists only here, to prove that one can be added without editing another app."""
