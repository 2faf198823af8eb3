"""The one way in which play state changes: lock, check, run, log, announce."""
