"""The commands of trackers and of the calendar."""
