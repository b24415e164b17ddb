"""Errors that the command line shows as one line."""


class UserError(Exception):
    """A mistake that the user can mend. The message names the place and the cause."""


class IncompatibleBuildError(UserError):
    """An installed library is not the build that the engine was written for."""


class NoEngineError(UserError):
    """No engine can render for this job. It is no record's fault, so it ends the job."""
