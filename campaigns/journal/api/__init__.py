"""The API's routes for the journal."""
