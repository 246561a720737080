"""Builds a reader or a vectoriser from a config's plain settings."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeVar

import msgspec

from mmped.errors import InputError

T = TypeVar('T')


def choose(choices: Mapping[str, T], key: str, name: Any) -> T:
    if name not in choices:
        raise InputError(f'{key} is {name!r}; choose from {", ".join(choices)}')
    return choices[name]


def build(choices: Mapping[str, type[T]], key: str, settings: Mapping[str, Any]) -> T:
    """The dataclass that ``settings[key]`` names, with the other settings as its checked fields."""
    values = dict(settings)
    name = values.pop(key, None)
    chosen = choose(choices, key, name)
    if unknown := values.keys() - {field.name for field in fields(chosen)}:  # type: ignore[arg-type]
        raise InputError(f'{key} {name!r} has no setting {min(unknown)!r}')
    try:
        return msgspec.convert(values, chosen)
    except msgspec.ValidationError as error:
        raise InputError(f'{key} {name!r}: {error}') from None
