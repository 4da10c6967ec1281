"""The built-in screens, and the app set that joins them to a set of apps."""
