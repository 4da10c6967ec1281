"""Recordings: their format, writing them and playing them."""
