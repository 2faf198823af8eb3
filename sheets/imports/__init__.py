"""Reading the files that referees bring, and writing ones that read back the same."""
