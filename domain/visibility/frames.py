"""A replay's frames: the table after each event, with all hands open. Only for a `readable_log`."""

from collections.abc import Callable, Collection, Mapping, Sequence

from domain.events import Recorded
from domain.evolve import step
from domain.pacing import Pace, unpaced
from domain.visibility.events import Json, full_event
from domain.visibility.views import Profile, view


def frames(
    log: Sequence[Recorded],
    after: int,
    game_id: str | None,
    profiles_of: Callable[[Collection[str]], Mapping[str, Profile]],
    pace: Pace = unpaced,
) -> list[Json]:
    """One frame for each event past `after`. `profiles_of` is asked once, about all who sit in them."""
    game, tables = None, []
    for recorded in pace(log):
        game = step(game, recorded)
        if recorded.seq > after:
            tables.append((recorded, game))
    profiles = profiles_of({player_id for _, table in tables for player_id in table.members})
    return [
        {
            "seq": recorded.seq,
            "event": full_event(recorded, table.rules),
            "view": view(table, game_id, None, profiles),
            "hands": [list(hand) for hand in table.deal.hands] if table.deal else [[] for _ in table.seats],
        }
        for recorded, table in tables
    ]
