"""Which games may be rated."""

from collections.abc import Iterator
from dataclasses import replace

from domain.creation import Plan, Setup, check_seats, default_seats
from domain.events import GameCreated, Occupant, Options
from domain.parsing import quoted
from domain.refusals import Fault, Invalid, pointer
from domain.variants import VARIANTS

RATED_MATCH_IDLE_SECONDS = 300
LONGEST_WAIT_SECONDS = 3600
"""In a rated game against bots, so that one which is being lost cannot be parked."""


def rated_plan(plan: Plan) -> Plan:
    """The plan with a rated game's defaults. Raises `Invalid` unless it may be rated.

    With no creator it is the operator's, who may seat anyone under any house rules.
    """
    variant = VARIANTS[plan.variant]
    seats = plan.seats or default_seats(plan.creator_id, variant.usual_players)
    check_seats(seats, variant.players)
    faults = list(_practice_faults(plan, seats))
    if plan.creator_id is not None:
        plan = replace(plan, idle_seconds=plan.idle_seconds or LONGEST_WAIT_SECONDS)
        faults += _faults_against_bots(plan, seats)
    if faults:
        raise Invalid(*faults)
    return plan


def check_rated_options(variant: str, options: Options, players: int) -> None:
    """Raises `Invalid` unless these, which are all of a game's options, are the defaults."""
    if faults := list(_house_rule_faults(variant, options, players)):
        raise Invalid(*faults)


def is_rated_against_bots(created: GameCreated) -> bool:
    """Of these a player has one at a time in each variant."""
    return created.rated and created.creator_id is not None


def _practice_faults(plan: Plan, seats: tuple[Occupant, ...]) -> Iterator[Fault]:
    if plan.setup != Setup():
        yield Fault("/setup", "A rated game cannot have a setup. Leave out one or the other.")
    if plan.aids:
        yield Fault("/aids", "A rated game cannot have hints and undo. Leave out one or the other.")
    for number, seat in enumerate(seats):
        if seat.level == "random":
            yield Fault(pointer("seats", number, "level"), "A rated game cannot have a random bot.")


def _faults_against_bots(plan: Plan, seats: tuple[Occupant, ...]) -> Iterator[Fault]:
    variant = VARIANTS[plan.variant]
    if [seat.player_id for seat in seats if seat.kind != "bot"] != [plan.creator_id]:
        yield Fault(
            "/seats",
            "A rated game that you make is of you against bots, with no open seat. "
            "To be rated against people, ask for a rated quick match.",
        )
    if len(seats) != variant.usual_players:
        yield Fault("/seats", f"A rated game of {variant.title} has {variant.usual_players} seats.")
    yield from _house_rule_faults(plan.variant, variant.read_options(plan.options, len(seats)), len(seats))
    # A game is not idle while its clock runs, so a long clock would park it too.
    for name, seconds in (("idle_seconds", plan.idle_seconds), ("turn_seconds", plan.turn_seconds)):
        if seconds and seconds > LONGEST_WAIT_SECONDS:
            yield Fault(
                pointer(name), f"Expected at most {LONGEST_WAIT_SECONDS} in a rated game against bots."
            )


def _house_rule_faults(variant: str, options: Options, players: int) -> Iterator[Fault]:
    for name, usual in VARIANTS[variant].read_options({}, players).items():
        if options[name] != usual:
            yield Fault(
                pointer("options", name),
                f"A rated game has no house rules. Leave this at the usual {quoted(usual)}.",
            )
