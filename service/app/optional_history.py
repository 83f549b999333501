"""A server may have no database. What needs one is then refused, and all else works."""

from typing import TypeVar

from domain.refusals import Refusal

T = TypeVar("T")


def required(history: T | None) -> T:
    if history is None:
        raise Refusal(
            "no_database", "This needs a database, and this server has none. Set TRICKLOG_DATABASE_URL."
        )
    return history
