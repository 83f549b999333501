"""What happened in a game. Events hold outcomes, and secrets too: only `visibility` shows them.

A stored event leaves out the fields at its end that have their default, so a default never changes.
"""

from dataclasses import MISSING, dataclass, field, fields
from typing import ClassVar, get_args

from domain.cards import Card, Hand, Hands
from domain.metadata import Metadata
from domain.terms import (
    AbandonReason,
    Admission,
    AwayReason,
    FinishReason,
    LeaveReason,
    MovedBy,
    OriginField,
    SeatKind,
    Visibility,
)

RULES_REVISION = 1
"""Raise this when a rule is corrected, and keep the old rule for games of a lower `Rules.revision`."""

MAX_IDLE_SECONDS = 2_592_000

Options = dict[str, bool | int | str]


@dataclass(frozen=True)
class Occupant:
    """Who is in a seat: a `human`, a `bot`, or nobody (`open`)."""

    kind: SeatKind
    player_id: str | None = None
    level: str | None = None
    """A `Level` or an installed one, or any name in a log from elsewhere."""
    reserved_for: str | None = None


@dataclass(frozen=True)
class ForkPoint:
    game_id: str | None
    at: int


@dataclass(frozen=True)
class Origin:
    """Whose table a game is. The core stores and shows it, and only its feature knows what it means."""

    field: OriginField
    id: str


@dataclass(frozen=True)
class Line:
    """One reason for points in a deal. `seat` is None where they belong to a partnership."""

    side: int
    seat: int | None
    reason: str
    points: int


@dataclass(frozen=True)
class GameCreated:
    type: ClassVar[str] = "game_created"
    variant: str
    options: Options
    seats: tuple[Occupant, ...]
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    rules: int = 1
    creator_id: str | None = None
    visibility: Visibility = "private"
    turn_seconds: int = 0
    start_in_seconds: int = 0
    bot_delay_ms: int = 0
    practice: bool = False
    quick_match: bool = False
    preset_deals: int = 0
    seed_sha256: str | None = None
    """None for a supplied seed, which is never published."""
    forked_from: ForkPoint | None = None
    rematch_of: str | None = None
    seed: str | None = None
    """None only while a log is audited: the game then waits to be told each deal."""
    invite: str | None = None
    dealer: int | None = None
    """The first dealer, where the players do not cut."""
    presets: tuple[Hands, ...] = ()
    repeats: tuple[str, ...] = ()
    """The moves that a fork makes again when it starts, as `domain.practice.move_notation` writes them."""
    idle_seconds: int = MAX_IDLE_SECONDS
    rated: bool = False
    aids: bool = False
    challenge_id: str | None = None
    bot_seed: str | None = None
    metadata: Metadata = field(default_factory=dict)
    preset_turned: tuple[Card, ...] = ()
    """The turned card of each of the `presets` that turns one."""
    origin: Origin | None = None
    fill_level: str = "normal"
    """Of the bots that take the open seats when the wait is over."""
    all_deals: bool = False
    """No score ends it before its last deal, and it is played for the lead."""
    sealed: bool = False
    """Other tables have the same cards, so its log is held back until a feature opens it."""
    entry: Admission = "open"


@dataclass(frozen=True)
class SeatTaken:
    type: ClassVar[str] = "seat_taken"
    seat: int
    kind: SeatKind
    player_id: str | None
    level: str | None


@dataclass(frozen=True)
class SeatLeft:
    type: ClassVar[str] = "seat_left"
    seat: int
    kind: SeatKind
    player_id: str | None
    level: str | None
    reason: LeaveReason | None = None


@dataclass(frozen=True)
class SeatKept:
    type: ClassVar[str] = "seat_kept"
    seat: int
    reserved_for: str


@dataclass(frozen=True)
class SeatDeclined:
    type: ClassVar[str] = "seat_declined"
    seat: int
    player_id: str


@dataclass(frozen=True)
class SeatAway:
    type: ClassVar[str] = "seat_away"
    seat: int
    reason: AwayReason


@dataclass(frozen=True)
class SeatReturned:
    type: ClassVar[str] = "seat_returned"
    seat: int


@dataclass(frozen=True)
class GameStarted:
    type: ClassVar[str] = "game_started"


@dataclass(frozen=True)
class DealStarted:
    type: ClassVar[str] = "deal_started"
    deal: int
    dealer: int
    hands: Hands
    pass_offset: int
    """How many seats to the left the cards are passed; 0 for no pass."""
    unseen: tuple[int, ...]
    """The seats with a blind choice ahead."""
    turned: Card | None = None
    """The card that is turned face up. The trump suit is not stored: the rules give it."""


@dataclass(frozen=True)
class HandSeen:
    type: ClassVar[str] = "hand_seen"
    seat: int
    hand: Hand


@dataclass(frozen=True)
class BidMade:
    type: ClassVar[str] = "bid_made"
    seat: int
    bid: int
    blind: bool
    by: MovedBy


@dataclass(frozen=True)
class CallMade:
    type: ClassVar[str] = "call_made"
    seat: int
    call: str
    by: MovedBy


@dataclass(frozen=True)
class TrumpChosen:
    """What the calls came to."""

    type: ClassVar[str] = "trump_chosen"
    seat: int | None
    """The maker. None if the rules chose."""
    trump: str | None
    sitting_out: tuple[int, ...] = ()
    taken_by: int | None = None
    """The seat that takes the turned card into its hand."""


@dataclass(frozen=True)
class CardsDiscarded:
    type: ClassVar[str] = "cards_discarded"
    seat: int
    cards: Hand
    by: MovedBy


@dataclass(frozen=True)
class CardsPassed:
    type: ClassVar[str] = "cards_passed"
    seat: int
    to: int
    cards: Hand
    by: MovedBy


@dataclass(frozen=True)
class PassesExchanged:
    type: ClassVar[str] = "passes_exchanged"
    received: Hands


@dataclass(frozen=True)
class CardPlayed:
    type: ClassVar[str] = "card_played"
    seat: int
    card: Card
    by: MovedBy


@dataclass(frozen=True)
class TrickWon:
    type: ClassVar[str] = "trick_won"
    seat: int
    trick: int


@dataclass(frozen=True)
class DealScored:
    type: ClassVar[str] = "deal_scored"
    deal: int
    bids: tuple[int, ...]
    tricks: tuple[int, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class GameFinished:
    type: ClassVar[str] = "game_finished"
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    seed: str | None
    reason: FinishReason | None = None


@dataclass(frozen=True)
class GameAbandoned:
    type: ClassVar[str] = "game_abandoned"
    reason: AbandonReason
    seed: str | None


SeatEvent = SeatTaken | SeatLeft | SeatKept | SeatDeclined | SeatAway | SeatReturned
MoveEvent = CardPlayed | BidMade | CardsPassed | CallMade | CardsDiscarded
"""Each says who made it. A look at a blind hand is only the first half of a turn."""
PhaseEvent = MoveEvent | HandSeen | TrumpChosen | PassesExchanged | TrickWon
Event = (
    GameCreated
    | SeatEvent
    | GameStarted
    | DealStarted
    | PhaseEvent
    | DealScored
    | GameFinished
    | GameAbandoned
)

EVENT_TYPES: dict[str, type[Event]] = {kind.type: kind for kind in get_args(Event)}


def defaults_of(kind: type[Event]) -> dict[str, object]:
    """By name, for the fields that have one."""
    made = {f.name: f.default_factory() for f in fields(kind) if f.default_factory is not MISSING}
    return made | {f.name: f.default for f in fields(kind) if f.default is not MISSING}


@dataclass(frozen=True)
class Recorded:
    """An event in its place in a log. `at` is in milliseconds since 1970, or 0 if not known."""

    seq: int
    at: int
    event: Event
