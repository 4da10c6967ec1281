"""Network play through `palmtop serve`: the messages, and the link that every host uses."""
