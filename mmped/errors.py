"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """Bad input, told in one line that names the file, the record and the cause.

    The command line prints it without a traceback.
    """
