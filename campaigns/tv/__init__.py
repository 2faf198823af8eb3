"""A live view for a screen that the whole room sees. It opens by a link, as nobody."""
