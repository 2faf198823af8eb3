"""Cards and character sheets, laid out for paper."""
