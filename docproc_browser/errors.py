"""Errors that the command line shows as one line."""


class UserError(Exception):
    """A mistake that the user can mend. The message names the place and the cause."""
