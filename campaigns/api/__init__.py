"""The JSON API. It knows no command and no game: the gate and the projection do the work."""
