"""The operator's feed of results."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tricklog_client.client import Client, Json
from tricklog_client.errors import Refused


class Cursor(NamedTuple):
    """A place in the feed: which history of it, and the last number that was dealt with."""

    epoch: str | None = None
    after: int = 0


def follow_results(
    client: Client,
    cursor: Cursor | None = None,
    *,
    wait: bool = True,
    start_over: bool = False,
    log: bool = False,
) -> Iterator[tuple[Json, Cursor]]:
    """Each result past `cursor`, with the cursor to store in the same transaction as what is done about it.

    It outlasts any outage, and ends only if `wait` is false. If the feed has been taken back, it raises
    `Refused` with `history_changed`; or, with `start_over`, gives every result again from the first.
    """
    epoch, after = cursor or Cursor()
    while True:
        try:
            page = client.get(
                "/v1/results", after=after, epoch=epoch, log=log, wait=30 if wait else 0, patience=math.inf
            )
        except Refused as refusal:
            if refusal.code != "history_changed" or not start_over:
                raise
            epoch, after = Cursor()
            continue
        epoch = page["epoch"]
        for result in page["items"]:
            after = result["number"]
            yield result, Cursor(epoch, after)
        if page["next"] is None and not wait:
            return
