"""Errors that the command line shows as one line."""


class UserError(Exception):
    """A mistake that the user can mend. The message names the place and the cause."""


class IncompatibleBuildError(UserError):
    """An installed library is not the build that the engine was written for."""
