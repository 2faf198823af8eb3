"""Finding words in the log, and marking them in a hit."""
