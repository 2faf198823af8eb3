"""Chromium, Firefox and WebKit behind the same few commands, for the journey in each."""
