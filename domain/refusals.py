"""The ways in which a request can be turned down. Codes and rule names are part of the API."""

from dataclasses import dataclass
from typing import Literal

Code = Literal[
    "malformed_request",
    "unauthenticated",
    "forbidden",
    "banned",
    "not_seated",
    "not_found",
    "method_not_allowed",
    "not_your_turn",
    "stale_move",
    "game_not_started",
    "game_over",
    "game_not_over",
    "seat_unavailable",
    "too_many_games",
    "too_many_tokens",
    "too_many_rooms",
    "too_many_blocks",
    "identity_in_use",
    "history_changed",
    "replay_not_done",
    "no_database",
    "too_soon",
    "nothing_to_undo",
    "challenge_over",
    "tournament_over",
    "tournament_full",
    "already_entered",
    "too_few_entrants",
    "round_not_over",
    "too_large",
    "invalid_request",
    "illegal_move",
    "idempotency_key_reused",
    "rate_limited",
    "internal_error",
    "unavailable",
]
Rule = Literal[
    "must_follow_suit",
    "must_lead_card",
    "suit_not_broken",
    "no_points_on_first_trick",
    "wrong_phase",
    "card_not_in_hand",
    "bid_not_allowed",
    "wrong_pass_count",
    "duplicate_card",
    "card_not_passable",
    "call_not_allowed",
    "wrong_discard_count",
    "card_not_discardable",
]
"""Those of the built-in games. An installed game may name its own."""


MAX_FAULTS = 20
"""Whatever looks for faults in a request stops at this many."""


class Refusal(Exception):
    """A request that changes nothing. `detail` is fit to show to whoever made it."""

    def __init__(self, code: Code, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class IllegalMove(Refusal):
    """A move, made in turn, that breaks `rule`."""

    def __init__(self, rule: Rule | str, detail: str) -> None:
        super().__init__("illegal_move", detail)
        self.rule = rule


@dataclass(frozen=True)
class Fault:
    """What is wrong with one field, found by a JSON Pointer into the request."""

    pointer: str
    detail: str


class Invalid(Refusal):
    """A request with fields that cannot be accepted."""

    def __init__(self, *faults: Fault) -> None:
        first = faults[0]
        where = f"{first.pointer}: " if first.pointer else ""
        faults = faults[:MAX_FAULTS]
        at_least = "at least " if len(faults) == MAX_FAULTS else ""
        more = f" (and {at_least}{len(faults) - 1} more)" if len(faults) > 1 else ""
        super().__init__("invalid_request", f"{where}{first.detail}{more}")
        self.faults = faults


def pointer(*path: str | int) -> str:
    """The JSON Pointer (RFC 6901) for a path.

    >>> pointer("seats", 1, "a/b")
    '/seats/1/a~1b'
    """
    return "".join("/" + str(step)[:80].replace("~", "~0").replace("/", "~1") for step in path)
