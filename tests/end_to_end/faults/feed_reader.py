"""A studio's backend, which follows the feed of results live from a saved position."""

import threading
from contextlib import closing, suppress

from tests.end_to_end.faults.caller import PATIENCE_SECONDS, Caller, Refused, Stalled
from tests.support.api import OPERATOR_KEY
from tests.support.serving import eventually


class FeedReader:
    def __init__(self, url, ledger):
        self._ledger, self._dismissed = ledger, threading.Event()
        self._caller = Caller([url], ledger, self._dismissed)
        self._thread = threading.Thread(target=self._follow)
        ledger.feed = []

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._dismissed.set()
        self._thread.join()

    def catch_up(self):
        """Wait for as many results as there are games and voids. The ledger names any that never come."""
        expected = len(self._ledger.games) + len(self._ledger.decided)
        with suppress(AssertionError):
            eventually(lambda: len(self._ledger.feed) >= expected, seconds=PATIENCE_SECONDS)

    def _follow(self):
        """As the manual says: with the epoch, and from the start when that has changed."""
        ledger, epoch = self._ledger, ""
        with closing(self._caller), suppress(Stalled):
            while True:
                after = ledger.feed[-1]["number"] if ledger.feed else 0
                try:
                    page = self._caller.ask("GET", f"/v1/results?after={after}&wait=1{epoch}", OPERATOR_KEY)
                except Refused:
                    ledger.earlier_feeds.append(ledger.feed)
                    ledger.feed, epoch = [], ""
                else:
                    ledger.feed += page["items"]
                    epoch = f"&epoch={page['epoch']}"
