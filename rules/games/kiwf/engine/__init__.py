"""The rules engine, on a mutable copy of the table. Moves and the forecast both use it."""
