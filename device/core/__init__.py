"""Plain values that every layer shares: geometry, events, time, sound, randomness and text."""
