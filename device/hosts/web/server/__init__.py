"""`palmtop serve`: hands out a page from memory, and relays network play between its visitors."""
