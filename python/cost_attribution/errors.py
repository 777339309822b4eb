"""The exit codes, and the one error that the command shows without a traceback."""

EXIT_OK = 0
EXIT_PROBLEMS = 1
EXIT_COULD_NOT_RUN = 2


class UserError(Exception):
    """An error that the user can fix. The message says what is wrong, and what to do."""
