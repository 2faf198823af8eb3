"""The pages of odds, printouts and the TV."""
