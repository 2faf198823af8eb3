"""Odds and luck as bar charts."""
