"""Pictures of the display, as PNG and GIF files."""
