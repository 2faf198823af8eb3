"""The API's routes for odds, printouts and the TV."""
