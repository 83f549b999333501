"""The games of a tournament's tables."""

from collections.abc import Mapping

from domain.commands import EndGame
from domain.competition.tournaments.pairing import Seating
from domain.competition.tournaments.tournament import Tournament
from domain.creation import Plan, Setup, first_event
from domain.events import GameCreated, Occupant, Options, Origin
from domain.levels import check_level
from domain.refusals import Fault, Invalid
from domain.state import Game
from domain.variants import VARIANTS, rules_for
from domain.variants.rules import Rules

USUAL_DEALS = 4
_LEAST_IDLE_SECONDS = 60


def table_options(variant: str, given: Mapping[str, object], deals: int | None) -> Options:
    """Every option of a tournament's tables. Raises `Invalid` unless they allow so many deals."""
    declared, as_option = VARIANTS[variant], given.get("deals")
    players = declared.usual_players
    try:
        options = declared.read_options({**given, "deals": as_option or deals or USUAL_DEALS}, players)
    except Invalid as error:
        moved = {} if as_option else {"/options/deals": "/deals"}
        raise Invalid(*(Fault(moved.get(f.pointer, f.pointer), f.detail) for f in error.faults)) from None
    if deals not in (None, options["deals"]):
        raise Invalid(Fault("/options/deals", f"Expected {deals}, as deals says. Leave out one of the two."))
    if (most := rules_for(variant, players, options).deals) != options["deals"]:
        detail = f"Under these options {declared.title} has only {most} deals, not {options['deals']}."
        raise Invalid(Fault("/deals", detail))
    return options


def table_rules(tournament: Tournament) -> Rules:
    return rules_for(tournament.variant, VARIANTS[tournament.variant].usual_players, tournament.options)


def check_tables(tournament: Tournament) -> None:
    """Raises `Invalid` unless its tables can be dealt."""
    bots = (None,) * VARIANTS[tournament.variant].usual_players
    check_level(table_game(tournament, 1, bots), tournament.level, "/level")


def table_id(tournament: Tournament, round_: int, table: int) -> str:
    """Everybody works out the same one, so only one can make its game. Its last digit is the round's."""
    return f"{tournament.derived('game', round_, table)[:23]}{round_:x}"


def round_of(game_id: str) -> int:
    return int(game_id[-1], 16)


def tournament_of(origin: Origin | None) -> str | None:
    return origin.id if origin and origin.field == "tournament_id" else None


def table_game(tournament: Tournament, round_: int, seating: Seating, seed: str | None = None) -> GameCreated:
    """`seed` is the table's own or, in a duplicate round, the round's."""
    shared = Setup(seed=seed, bot_seed=tournament.derived("bots", round_))
    plan = Plan(
        tournament.variant,
        seats=tuple(
            Occupant("human", id_) if id_ else Occupant("bot", level=tournament.level) for id_ in seating
        ),
        options=tournament.options,
        turn_seconds=tournament.turn_seconds,
        setup=shared if tournament.duplicate else Setup(),
        # A table whose players are all away is paused, and the whole round waits for it.
        idle_seconds=max(_LEAST_IDLE_SECONDS, 2 * tournament.turn_seconds),
        metadata=tournament.metadata,
        origin=Origin("tournament_id", tournament.id),
        all_deals=True,
        sealed=tournament.duplicate,
    )
    return first_event(plan, seed)


def at_last_whole_deal(game: Game) -> EndGame:
    return EndGame(game.rules.winners(game.scores, game.rules.deals))
