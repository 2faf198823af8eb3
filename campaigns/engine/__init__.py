"""The core: commands, the ledger and undo, a campaign's state, and the viewer who filters it."""
