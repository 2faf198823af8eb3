"""Helpers for HTTP and for downloaded files, which pages and the API share."""
