"""What a tournament is, where it stands, and what each step makes of it."""

import hmac
from dataclasses import dataclass, field, replace

from domain.events import Options
from domain.metadata import Metadata
from domain.refusals import Refusal
from domain.terms import Status, Visibility
from domain.variants import VARIANTS

MAX_ROUNDS = 12
MAX_ENTRANTS = 2000
MAX_WAIT_SECONDS = 30 * 86_400
"""One that waits this long for its organiser, or for entrants, is called off."""
ORPHANS_PAUSE_SECONDS = 120


@dataclass(frozen=True)
class Tournament:
    """Times are milliseconds since 1970."""

    id: str
    organiser_id: str | None
    """None for the operator."""
    created_at: int
    secret: str = field(repr=False)
    """Never published. Each round's draw, bots' play and game ids follow from it."""
    title: str
    variant: str
    options: Options
    rounds: int
    duplicate: bool = False
    turn_seconds: int = 30
    level: str = "normal"
    visibility: Visibility = "private"
    starts_at: int | None = None
    pause_seconds: int | None = None
    metadata: Metadata = field(default_factory=dict)

    status: Status = "waiting"
    round: int = 0
    """The latest to have started."""
    in_play: bool = False
    """That round has tables that are not known to have ended."""
    scored: int = 0
    """How many rounds the standings count."""
    players: int = 0
    """How many would be seated in the next round."""
    waiting_since: int = 0

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def next_round_at(self) -> int | None:
        """When the server starts the next round, if it does."""
        if self.ended or self.in_play:
            return None
        if self.round == 0:
            return self.starts_at
        return None if self.pause_seconds is None else self.waiting_since + self.pause_seconds * 1000

    @property
    def lapses_at(self) -> int:
        return max(self.waiting_since, self.next_round_at or 0) + MAX_WAIT_SECONDS * 1000

    def is_sealed(self, round_: int) -> bool:
        """Whether some table may still be playing this round's cards."""
        return self.duplicate and (round_ > self.round or (round_ == self.round and self.in_play))

    def derived(self, *parts: object) -> str:
        """64 hexadecimal digits, which tell nothing of the secret or of each other."""
        return hmac.digest(self.secret.encode(), ":".join(map(str, parts)).encode(), "sha256").hex()


def shortage(tournament: Tournament) -> str | None:
    """Why its players are too few for the next round, if they are. After the first, bots make up a table."""
    seats, players = VARIANTS[tournament.variant].usual_players, tournament.players
    if tournament.duplicate and players <= seats:
        return f"Duplicate needs two tables, so at least {seats + 1} players. This tournament has {players}."
    if tournament.round == 0 and players < seats:
        return f"A table needs {seats} players. This tournament has {players}."
    return None if players else "Every player has left this tournament."


def check_not_ended(tournament: Tournament) -> None:
    if tournament.ended:
        raise Refusal("tournament_over", "This tournament has ended.")


def check_takes_entries(tournament: Tournament) -> None:
    check_not_ended(tournament)
    if tournament.round == tournament.rounds:
        raise Refusal("tournament_over", "The last round of this tournament has started.")


def check_can_go_on(tournament: Tournament) -> None:
    check_not_ended(tournament)
    if why := shortage(tournament):
        raise Refusal("too_few_entrants", why)


def with_round_started(tournament: Tournament) -> Tournament:
    if tournament.in_play:
        detail = "Wait for them, or send force to end them at their last whole deal."
        raise Refusal("round_not_over", f"Tables are still playing round {tournament.round}. {detail}")
    check_can_go_on(tournament)
    return replace(tournament, status="playing", round=tournament.round + 1, in_play=True)


def with_round_ended(tournament: Tournament, now: int) -> Tournament:
    """A round that was called off part-way does not count."""
    if tournament.ended:
        return replace(tournament, in_play=False)
    status: Status = "finished" if tournament.round == tournament.rounds else "playing"
    return replace(tournament, status=status, in_play=False, scored=tournament.round, waiting_since=now)


def called_off(tournament: Tournament) -> Tournament:
    if tournament.status == "finished":
        raise Refusal("tournament_over", "This tournament has finished, so it cannot be called off.")
    return replace(tournament, status="abandoned")


def orphaned(tournament: Tournament) -> Tournament:
    """Its organiser is deleted, and nobody is to be left waiting for them."""
    if tournament.status == "waiting":
        tournament = called_off(tournament)
    pause = ORPHANS_PAUSE_SECONDS if tournament.pause_seconds is None else tournament.pause_seconds
    return replace(tournament, organiser_id=None, pause_seconds=pause)
