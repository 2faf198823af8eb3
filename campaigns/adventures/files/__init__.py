"""The files that an adventure is imported from and exported as."""
