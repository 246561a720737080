"""The one exception that stands for a user's mistake."""

from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """Bad input, told in one line that names the file, the record and the cause.

    The command line prints it without a traceback.
    """


def optional_import(name: str) -> ModuleType:
    """A library that only some features need."""
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        package = name.partition('.')[0]
        raise InputError(f'this needs {package}. Install it with: pip install {package}') from error
