"""Games to test with, played in memory. They are those of `tricklog test-game`."""

from tricklog.conformance.tables import START, Table, random_move, random_options

__all__ = ["START", "Table", "random_move", "random_options"]
