"""Random tables, which every game shares."""
