"""Real input and output: the window, audio, storage and the wall clock."""
