"""Reads, checks and loads apps from the bytes of their folders and .rom files."""
