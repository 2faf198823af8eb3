"""The routes of /api/v1. A route's docstring describes it in the OpenAPI document."""
