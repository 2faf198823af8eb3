"""The date of the next session: setting or proposing it, answering, and its calendar file."""
