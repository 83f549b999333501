"""Changed copies of frozen values. `dataclasses.replace` would be most of the cost of a move."""

from typing import TYPE_CHECKING, TypeVar

__all__ = ["put", "replace"]

T = TypeVar("T")

if TYPE_CHECKING:
    # The type checker knows this one, and checks the field names for us.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        copy = object.__new__(type(value))
        object.__setattr__(copy, "__dict__", value.__dict__ | changes)
        return copy


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])
