"""All ASGI code: what stands between uvicorn and Django. Start at `application.py`."""
