"""What every request passes before it reaches a view: a limit on its size, and plain text."""
