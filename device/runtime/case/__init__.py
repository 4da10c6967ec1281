"""The handheld around the display: its geometry, its picture and its buttons."""
