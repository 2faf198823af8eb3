"""HTTP helpers that pages and the API share. They know nothing of play."""
