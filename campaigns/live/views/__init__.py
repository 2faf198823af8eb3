"""Rendering a live page, opening its stream, and taking the commands that it sends."""
