"""Where apps come from: bundled, installed, named by a command, or exported."""
