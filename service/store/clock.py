"""The store's time, so that machines whose own clocks differ agree on when a deadline falls."""

import time

from service.store import keys
from service.store.link import Link, checked

_RESET_SECONDS = 30
_PLACES = [keys.in_partition(partition, "") for partition in keys.PARTITIONS]


class Clock:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._offset = 0.0
        self._good_until = 0.0

    def now(self) -> int:
        """Milliseconds since 1970."""
        if time.monotonic() > self._good_until:
            place = self._link.first_answering(_PLACES)
            seconds, microseconds = checked(self._link.send(place, [("TIME",)])[0])
            self._offset = int(seconds) + int(microseconds) / 1e6 - time.monotonic()
            self._good_until = time.monotonic() + _RESET_SECONDS
        return int((time.monotonic() + self._offset) * 1000)
