"""Telling one damaged value, which can be passed over, from a store that has stopped answering."""

from collections.abc import Iterator
from contextlib import contextmanager

from redis import ResponseError

from domain.variants import NotInstalled
from service.game_failures import GameFailed
from service.store.errors import NewerFormat, Unavailable


class Unreadable(Exception):
    """One stored thing is damaged. The message holds none of its content."""


@contextmanager
def reading() -> Iterator[None]:
    """Raises `Unreadable` for whatever is wrong with a value, and lets `Unavailable` through."""
    try:
        yield
    except NewerFormat as error:
        raise Unreadable("it was stored by a newer tricklog") from error
    except Unavailable as error:
        if isinstance(error.__cause__, ResponseError) and "WRONGTYPE" in str(error.__cause__):
            raise Unreadable("its key holds the wrong type of value") from error
        raise
    except (NotInstalled, GameFailed) as error:
        raise Unreadable(error.detail.removesuffix(".")) from error
    except Unreadable:
        raise
    except Exception as error:
        raise Unreadable("what is stored cannot be read") from error
