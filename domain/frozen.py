"""`dataclasses.replace` without its cost, which would be most of the cost of a move."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # The type checker knows this one, and checks the field names for us.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        copy = object.__new__(type(value))
        object.__setattr__(copy, "__dict__", value.__dict__ | changes)
        return copy
