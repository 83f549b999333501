"""Where a game stands: the fold of its events. It holds every secret; see `visibility`."""

from dataclasses import dataclass
from functools import cached_property

from domain.deal import Deal, Trick
from domain.events import DealScored, GameCreated
from domain.terms import AwayReason, EndReason, SeatKind, Status
from domain.variants import rules_of
from domain.variants.rules import Rules


@dataclass(frozen=True)
class Seat:
    kind: SeatKind
    player_id: str | None = None
    level: str | None = None
    reserved_for: str | None = None
    away: AwayReason | None = None
    late: bool = False
    """The clock made this seat's last move."""

    @property
    def gone(self) -> bool:
        """Running out of time is not leaving."""
        return self.away in ("left", "deleted", "removed")


@dataclass(frozen=True)
class LastDeal:
    seq: int
    at: int
    scored: DealScored


@dataclass(frozen=True)
class Game:
    created: GameCreated
    """The first event, less the presets and repeats that have been used."""
    version: int
    created_at: int
    updated_at: int
    seats: tuple[Seat, ...]
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    status: Status = "waiting"
    winners: tuple[int, ...] = ()
    deal: Deal | None = None
    last_trick: Trick | None = None
    last_deal: LastDeal | None = None
    asked_version: int = 0
    """The version since which the present decision has been open."""
    asked_at: int = 0
    """When the clock for the present turn began."""
    moved_at: int = 0
    reason: EndReason | None = None
    """Why it ended, unless it was played out."""
    removed: tuple[str, ...] = ()
    """The players who can take no seat here again."""
    host_left: bool = False
    """The creator left their seat before the start, and has not sat down again."""
    kept_at: int = 0
    """When a seat was last kept for a player."""
    started_at: int | None = None

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.created)

    @property
    def deal_rules(self) -> Rules:
        """With the cards in the suits and ranks that the present deal's trumps give them."""
        return self.rules.under(self.deal.trump) if self.deal else self.rules

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def to_move(self) -> tuple[int, ...]:
        return self.deal.to_move if self.deal and self.status == "playing" else ()

    @property
    def player_ids(self) -> list[str]:
        return [seat.player_id for seat in self.seats if seat.player_id]

    @property
    def named_ids(self) -> list[str]:
        """Whose names a view shows: the members, in a fixed order."""
        return sorted(self.members)

    @property
    def members(self) -> set[str]:
        """Whose game this is: its creator, its players, and those for whom a seat is kept."""
        ids = (self.created.creator_id, *(seat.player_id or seat.reserved_for for seat in self.seats))
        return {player_id for player_id in ids if player_id}

    @property
    def listed_for(self) -> set[str]:
        """In whose lists of games it is. One that was taken back has given its place to another."""
        return set() if self.reason == "taken_back" else self.members

    @property
    def unattended(self) -> bool:
        """It has humans, and all of them are away."""
        humans = [seat for seat in self.seats if seat.kind == "human"]
        return bool(humans) and all(seat.away for seat in humans)

    @property
    def publishable_seed(self) -> str | None:
        """A supplied seed may be guessable or shared with other tables, so it is never published.

        Nor is that of a game that was taken back, whose deals go on in another.
        """
        return self.created.seed if self.created.seed_sha256 and self.reason != "taken_back" else None

    def seat_of(self, player_id: str | None) -> int | None:
        if player_id is not None:
            for number, seat in enumerate(self.seats):
                if seat.player_id == player_id:
                    return number
        return None

    def seat_for(self, player_id: str) -> int | None:
        """The seat that the player holds, or that is kept for them."""
        claims = [seat.player_id or seat.reserved_for for seat in self.seats]
        return claims.index(player_id) if player_id in claims else None

    def playing_seat(self, player_id: str | None) -> int | None:
        """The seat whose cards the player may see and play. One who was removed only watches."""
        return None if player_id in self.removed else self.seat_of(player_id)
