"""The referee's random tables: keeping, editing and rolling them."""
