"""The commands of Kill It With Fire!, by subject."""
