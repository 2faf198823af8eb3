"""What a viewer may know of adventures and maps. A player knows only what was shown."""
