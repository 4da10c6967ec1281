"""A game in progress: how it starts, its timing and input, its sounds and its positions."""
