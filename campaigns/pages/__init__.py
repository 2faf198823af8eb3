"""The pages: who may open them, how they are drawn, and how a form becomes a command."""
