"""The screens of play: home, the table, a sheet, the log, people and the dice box."""
