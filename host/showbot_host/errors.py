"""The one exception that the command line shows without a traceback."""


class UserError(Exception):
    """Something the user can mend. The message names the cause and the cure."""
