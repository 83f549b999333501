"""Duplicate play: everyone who enters a challenge plays the same boards, against the same bots."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from domain.competition.results import Result
from domain.creation import Plan, Setup, first_event
from domain.events import GameCreated, Occupant, Options
from domain.frozen import replace
from domain.parsing import quoted
from domain.refusals import Fault, Invalid, pointer
from domain.state import Game
from domain.terms import Level
from domain.variants import VARIANTS

MAX_BOARDS = 16
USUAL_BOARDS = 4
DAILY_LEVEL: Level = "strong"
MAX_OPEN_SECONDS = 30 * 86_400
BEFORE_THE_DEAL = 2
"""A board's version once it has started. How many events its deal then brings depends on the game."""

_SHORTEST_IDLE_SECONDS = 300


@dataclass(frozen=True)
class Challenge:
    """It never changes. Times are milliseconds since 1970."""

    id: str
    variant: str
    options: Options
    boards: int
    level: str
    daily: bool
    created_at: int
    closes_at: int
    seed: str = field(repr=False)
    """Published when it closes."""
    secret: str = field(repr=False)
    """Never published. The bots' choices and the ids of its games follow from it."""

    def is_closed(self, now: int) -> bool:
        return now >= self.closes_at


def board_options(variant: str, given: Mapping[str, object]) -> Options:
    """Every option of a challenge's boards. Raises `Invalid`."""
    chosen = {name: value for name, value in given.items() if value is not None}
    declared = VARIANTS[variant]
    options = declared.read_options({"deals": 1, **declared.board_defaults, **chosen}, declared.usual_players)
    if options["deals"] != 1:
        raise Invalid(Fault("/options/deals", "A board is one deal. Set boards to have more."))
    for name, choices in declared.board_choices.items():
        if options[name] not in choices:
            allowed = " or ".join(map(quoted, choices))
            raise Invalid(
                Fault(pointer("options", name), f"A board is one full deal, so expected {allowed}.")
            )
    return options


def board_game(challenge: Challenge, board: int, player_id: str) -> GameCreated:
    """The first event of one player's game of a board, which is numbered from 1."""
    bots = [Occupant("bot", level=challenge.level)] * (VARIANTS[challenge.variant].usual_players - 1)
    plan = Plan(
        challenge.variant,
        player_id,
        (Occupant("human", player_id), *bots),
        challenge.options,
        setup=Setup(seed=f"{challenge.seed}:{board}", bot_seed=f"{challenge.secret}:{board}"),
        challenge_id=challenge.id,
    )
    # A board that is left alone goes from its player's list, but never before the challenge has closed.
    open_seconds = -((challenge.created_at - challenge.closes_at) // 1000)
    return replace(first_event(plan, None), idle_seconds=max(open_seconds, _SHORTEST_IDLE_SECONDS))


def is_given_up(game: Game) -> bool:
    """A board that ended before its last card, so that its player has not seen the other hands."""
    return game.ended and game.created.challenge_id is not None and game.reason is not None


def is_played_out(result: Result) -> bool:
    """Whether a board's player saw its deal through. One that the operator decided has no score."""
    return result.deals > 0 and result.seats[0].outcome in ("won", "lost")
