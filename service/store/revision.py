"""The store's revision, by which a release knows that a newer one has written to it."""

from service.settings import SettingsError
from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.scripts import Script

REVISION = 1
"""Raise this when a release may store what the one before it would misread, or play by other rules."""

_COPIES = [keys.revision(partition) for partition in keys.COPIED]
_RAISE = Script("admin/raise_revision")


def refuse_newer(client: RedisClient) -> None:
    """Raises `SettingsError` unless every copy that can be read is of this revision or an earlier one."""
    for found in client.scatter([("GET", key) for key in _COPIES]):
        if isinstance(found, bytes) and not (found.isdigit() and int(found) <= REVISION):
            raise SettingsError(
                f"This store is at revision {repr(found[:20])[2:-1]}, from a newer tricklog than this one, "
                f"which knows revision {REVISION}. Upgrade this one."
            )


class Revision:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._unraised = _COPIES

    def raise_to_ours(self) -> None:
        """For a process that writes games. A copy that takes no write now is left for the next call."""
        copies = self._unraised
        done = self._client.run_all(_RAISE, [([key], [REVISION]) for key in copies])
        self._unraised = [key for place, key in enumerate(copies) if place not in done]
