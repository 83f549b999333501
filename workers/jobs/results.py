"""Which ended games wait for their turn to be recorded, so that nobody's bulk delays another's result."""

from collections import Counter
from collections.abc import Iterable

from service.store.games.snapshots import StoredGame

EVENTS_A_BATCH = 2500
"""For one creator. That is about 35 deals."""


def beyond_their_share(batch: Iterable[StoredGame | None]) -> dict[str, str]:
    """Their owners, by id. An owner's shortest go first, and a game with no creator is its own owner."""
    events, beyond = Counter[str](), {}
    for stored in sorted(filter(None, batch), key=lambda stored: stored.game.version):
        owner = stored.game.created.creator_id or stored.id
        events[owner] += stored.game.version
        if events[owner] > EVENTS_A_BATCH:
            beyond[stored.id] = owner
    return beyond
