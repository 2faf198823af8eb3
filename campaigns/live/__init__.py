"""Live pages: panels rendered from selectors, and pushed whenever they change."""
