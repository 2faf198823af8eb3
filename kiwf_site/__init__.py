"""Settings, URLs, middleware, the ASGI application and the `kiwf` command."""
