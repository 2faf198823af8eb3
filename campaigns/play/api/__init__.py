"""The API's routes for characters and the table."""
