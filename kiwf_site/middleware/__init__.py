"""The middleware that `settings.MIDDLEWARE` adds to Django's."""
