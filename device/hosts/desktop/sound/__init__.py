"""Sound: the speaker port, and the two libraries that it can play through."""
