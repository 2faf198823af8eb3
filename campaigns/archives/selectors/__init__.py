"""What a viewer may know of archives and deleted things."""
