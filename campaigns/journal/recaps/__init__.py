"""Drafting a session's recap from its log, by rule."""
