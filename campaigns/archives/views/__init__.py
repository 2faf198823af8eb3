"""The pages of archives and deleted things."""
