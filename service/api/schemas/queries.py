"""The query strings of requests. Parameters that a route does not know are ignored."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from marshmallow import ValidationError, validates

from domain.events import EVENT_TYPES
from domain.parsing import one_of
from domain.terms import STATUSES
from service.api.schemas.fields import (
    Request,
    any_player_id,
    limit,
    name_from,
    query_flag,
    text,
    wait,
    whole,
    whole_as_text,
)
from service.api.schemas.requests import invite, variant
from service.store.games.indexes import is_entry

PAGE, LONGEST_PAGE = 50, 200
EVENT_PAGE, LONGEST_EVENT_PAGE = 500, 1000

_CURSOR = "The `next` of the page before."


def _read_names(names: Iterable[str], value: str) -> Any:
    return tuple(dict.fromkeys(one_of(name, names) for name in value.split(",")))


class InviteQuery(Request):
    invite = invite()


class ReplayFileQuery(Request):
    analyse = query_flag("Also judge each decision.")


class PageQuery(Request):
    cursor = text(_CURSOR, 100)
    limit = limit(PAGE, LONGEST_PAGE)

    @validates("cursor")
    def _check_cursor(self, value: str, **_: Any) -> None:
        if not is_entry(value):
            raise ValidationError("Expected the next of an earlier page.")


class PlacesQuery(Request):
    cursor = whole_as_text(_CURSOR)
    limit = limit(PAGE, LONGEST_PAGE)


def places_wanted(query: dict[str, Any]) -> tuple[int, int]:
    """Of a `PlacesQuery`: how many to skip, and how many to give."""
    return min(query.get("cursor", 0), 2**31 - 1), query.get("limit", PAGE)


class MyGamesQuery(PageQuery):
    repeatable = ("status",)

    status = name_from(
        STATUSES,
        "Only games with this status. For several, repeat it or put commas between.",
        reader=partial(_read_names, STATUSES),
    )
    variant = variant(required=False)
    my_turn = query_flag("Only games that are waiting for the caller's move.")
    wait = wait("With `my_turn`: wait until there is one.")
    player_id = any_player_id("For the operator and the reader: whose games.")


class LobbyQuery(PageQuery):
    status = name_from(("waiting", "playing"), "`waiting` unless set.")
    variant = variant(required=False)


class ViewQuery(InviteQuery):
    at = whole("The view as it was just after this event.", 1)
    after = whole("With `wait`: the version that the caller has.", 0)
    wait = wait("Wait for the version to pass `after`.")


class _FollowingQuery(InviteQuery):
    after = whole("Begin past this `seq`; 0 unless set.", 0)
    view = query_flag("The event that is the game's latest also carries the caller's view.")
    each_view = query_flag("Every event carries the caller's view just after it. A page has 200 at most.")


class StreamQuery(_FollowingQuery):
    notices = query_flag("Also send notices: who is present, emotes and offers of a rematch.")


class EventsQuery(_FollowingQuery):
    limit = limit(EVENT_PAGE, LONGEST_EVENT_PAGE)
    last_event_id = text("The `event_id` of the page before. It wins over `after`.", 100)
    wait = wait("Wait for an event.")
    type = name_from(
        EVENT_TYPES,
        "Only events of this type, or of several with commas between.",
        reader=partial(_read_names, EVENT_TYPES),
    )


class FeedQuery(Request):
    after = whole("Begin past this `number`; 0 unless set.", 0)
    epoch = text("The `epoch` of an earlier page. If it has changed, the answer is `history_changed`.", 100)
    limit = limit(PAGE, LONGEST_PAGE)
    log = query_flag("Add each game's `log`. A page may then be shorter than `limit`.")
    wait = wait("Wait for a result.")
    player_id = any_player_id("Only the games in which this player has a seat.")


class ReplayQuery(Request):
    wait = wait("Wait for the replay to end.")


class FramesQuery(Request):
    after = whole("Begin past this `seq`; 0 unless set.", 0)
    cursor = whole_as_text(_CURSOR)
    limit = limit(PAGE, LONGEST_PAGE)


class GameFramesQuery(FramesQuery, InviteQuery):
    pass
