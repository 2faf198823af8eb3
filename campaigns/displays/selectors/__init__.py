"""What a viewer may know of odds, printouts and the TV."""
