"""Settings, URLs, the ASGI application and the `kiwf` command."""
