"""What a projection is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, Table

from service.history.feed import FeedEntry


@dataclass(frozen=True, eq=False)
class Projection:
    """Tables that follow from the feed. If their columns change, the next start builds them anew."""

    name: str
    tables: Sequence[Table]
    apply: Callable[[Connection, Sequence[FeedEntry]], None]
    """Given each entry once, in order, a batch at a time. It touches only its own tables."""
    then: Callable[[Connection, Sequence[FeedEntry]], None] | None = None
    """Called after `apply`, but not in a rebuild, for tables that depend on more than the feed."""
    given: Sequence[Table] = ()
    """Those of its tables that hold what the feed does not. A rebuild begins with them as they stand."""
