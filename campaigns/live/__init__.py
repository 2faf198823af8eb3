"""Live pages: panels drawn from the projection, and pushed whenever they change."""
