"""Text editing: fields, line wrapping and the on-screen keyboard."""
