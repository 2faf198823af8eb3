"""Parsers for the files that referees import, and a CSV export that round-trips."""
