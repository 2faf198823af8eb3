"""Sheets, tiles and the board, described in the shared widgets."""
