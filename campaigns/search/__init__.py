"""One search over the journal, recaps, log, cards and characters."""
