"""Builds the page, on a computer with Node.js."""
