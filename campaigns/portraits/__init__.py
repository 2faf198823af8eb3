"""Setting and serving the portraits of characters and foes."""
