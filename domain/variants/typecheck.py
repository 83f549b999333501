"""Whether what a game hands over is of the declared type. Its author may never have run mypy."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

_fields = cache(get_type_hints)


def mistyped(value: Any, kind: Any, path: str) -> Iterator[str]:
    """A sentence for each part that is of another type. It names no value, since that could be a card.

    >>> list(mistyped((1, 2.5), tuple[int, ...], "points"))
    ['points[1] should be int, not float.']
    """
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        if all(any(mistyped(value, part, path)) for part in parts):
            yield f"{path} should be {kind}, not {type(value).__name__}."
    elif origin is Literal:
        if value not in parts:
            yield f"{path} should be one of {', '.join(parts)}."
    elif not isinstance(value, origin) or (origin is int and type(value) is not int):
        yield f"{path} should be {origin.__name__}, not {type(value).__name__}."
    elif origin is tuple:
        for place, item in enumerate(value):
            yield from mistyped(item, parts[0], f"{path}[{place}]")
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from mistyped(key, parts[0], f"A key of {path}")
            yield from mistyped(item, parts[1], f"A value of {path}")
    elif is_dataclass(origin) or issubclass(origin, tuple):
        for name, part in _fields(origin).items():
            if name != "type":
                yield from mistyped(getattr(value, name), part, f"{path}.{name}")
