"""The error for problems that the user can fix."""


class PalmtopError(Exception):
    """Its message names the file, the cause and the remedy, and is shown with no traceback."""
