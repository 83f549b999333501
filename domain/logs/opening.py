"""Read a log's first event, filling in what a log from elsewhere leaves out."""

from collections.abc import Sequence

from domain import events as ev
from domain.creation import Plan, Setup, first_event
from domain.dealing.hand_notation import COMPASS
from domain.frozen import replace
from domain.logs.fields import (
    Raw,
    an_object,
    between,
    choice,
    encodable,
    hands,
    invalid,
    list_of,
    optional,
    required,
    seat_number,
    text,
    type_of,
)
from domain.logs.seats import read_occupant
from domain.metadata import BadMetadata, Metadata, read_metadata
from domain.parsing import quoted, true_or_false, whole_number
from domain.refusals import Invalid
from domain.terms import ORIGIN_FIELDS, VISIBILITIES, SeatKind
from domain.variants import VARIANTS, read_variant, rules_for
from domain.variants.options import MAX_DEALS

_TIMING = between(0, 10**7)
_SCORES = list_of(between(-(10**9), 10**9))


def read_created(raw: Raw, events: Sequence[object]) -> ev.GameCreated:
    """A game with no seed, which therefore waits to be told each deal. `events` is the whole log."""
    revision = optional(raw, "rules", between(1)) or ev.RULES_REVISION
    if revision > ev.RULES_REVISION:
        raise invalid(f"The game was played by revision {revision} of the rules. It needs a newer tricklog.")
    variant = required(raw, "variant", read_variant)
    seats = optional(raw, "seats", _seats)
    plan = Plan(
        variant,
        creator_id=optional(raw, "creator_id", text),
        seats=seats or _implied_seats(variant, events),
        options=optional(raw, "options", an_object) or {},
        visibility=optional(raw, "visibility", choice(*VISIBILITIES)) or "private",
        turn_seconds=optional(raw, "turn_seconds", _TIMING) or 0,
        start_in_seconds=optional(raw, "start_in_seconds", _TIMING) or 0,
        bot_delay_ms=optional(raw, "bot_delay_ms", _TIMING) or 0,
        setup=Setup(scores=optional(raw, "scores", _SCORES), bags=optional(raw, "bags", _SCORES)),
        rules_revision=revision,
        idle_seconds=optional(raw, "idle_seconds", _TIMING),
        rated=optional(raw, "rated", true_or_false) or False,
        aids=optional(raw, "aids", true_or_false) or False,
        challenge_id=optional(raw, "challenge_id", text),
        metadata=_metadata(raw.get("metadata")),
        origin=next((ev.Origin(f, id_) for f in ORIGIN_FIELDS if isinstance(id_ := raw.get(f), str)), None),
        all_deals=optional(raw, "all_deals", true_or_false) or False,
    )
    try:
        created = first_event(plan, seed=None)
    except Invalid as error:
        fault = error.faults[0]
        field, *inside = fault.pointer.removeprefix("/setup").split("/")[1:]
        option = f", at {quoted(inside[0])}" if field == "options" and inside else ""
        raise invalid(f'In "{field}"{option}: {fault.detail}') from None
    return replace(
        created,
        practice=optional(raw, "practice", true_or_false) or False,
        preset_deals=optional(raw, "preset_deals", between(0, MAX_DEALS)) or 0,
        seed_sha256=optional(raw, "seed_sha256", text),
        forked_from=optional(raw, "forked_from", _fork_point),
        rematch_of=optional(raw, "rematch_of", text),
    )


def _metadata(value: object) -> Metadata:
    """It decides nothing, so whatever another program keeps under this name is passed over."""
    try:
        return {encodable(key): encodable(note) for key, note in read_metadata(value).items()}
    except BadMetadata:
        return {}


def _seats(value: object) -> tuple[ev.Occupant, ...]:
    given = list_of(an_object)(value)
    numbers = [
        place if raw.get("seat") is None else seat_number(raw["seat"], len(given))
        for place, raw in enumerate(given)
    ]
    if sorted(numbers) != list(range(len(given))):
        raise ValueError(f"Expected each seat from 0 to {len(given) - 1} once, not {numbers}.")
    return tuple(read_occupant(given[numbers.index(seat)]) for seat in range(len(given)))


def _implied_seats(variant: str, events: Sequence[object]) -> tuple[ev.Occupant, ...]:
    """As many as the first deal has hands; open if the log goes on to say who takes them."""
    players = VARIANTS[variant].usual_players
    kind: SeatKind = "human"
    for raw in events:
        if type_of(raw) is ev.SeatTaken:
            kind = "open"
        elif type_of(raw) is ev.DealStarted:
            if (count := _players_dealt(variant, an_object(raw).get("hands"))) in VARIANTS[variant].players:
                players = count
            break
    return (ev.Occupant(kind),) * players


def _players_dealt(variant: str, given: object) -> int:
    """What is wrong with the hands is told when their own event is read."""
    try:
        dealt = hands(given)
    except ValueError:
        return len(given) if isinstance(given, list) else len(COMPASS)
    # Where the whole pack is dealt, three hands of 13 are a table of four with a hand missing.
    for players in VARIANTS[variant].players:
        rules = rules_for(variant, players, {})
        size = rules.plan(1).hand_size
        if size * players == len(rules.pack) and set(map(len, dealt)) == {size}:
            return players
    return len(dealt)


def _fork_point(value: object) -> ev.ForkPoint:
    raw = an_object(value)
    return ev.ForkPoint(optional(raw, "game_id", text), whole_number(raw.get("at"), 1))
