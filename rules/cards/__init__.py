"""Items and rituals as every game has them: what is written on one, and who knows what of it."""
