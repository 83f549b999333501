"""What clients were told, and holding it against the games' logs."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from domain.competition.results import result_of
from domain.evolve import fold
from domain.logs import audit, log_from
from domain.visibility import shown_result

KINDS = ("lost", "doubled", "stalled", "invalid", "missed", "feed", "refused", "error")
"""`missed` is a stream that differs from the log, `feed` a result that is missing, doubled, wrong or out of
order, `refused` a 4xx, and `error` a 5xx other than 503."""


@dataclass(frozen=True)
class Finding:
    kind: str
    detail: str


@dataclass(frozen=True)
class Answered:
    """A move that got its 200, and the version in that answer."""

    seat: int
    move: dict
    version: int


@dataclass
class Told:
    """Of one game. `token` is its creator's, whose stream gave `streamed`; `seats` has each human's."""

    id: str
    token: str
    seats: dict[int, str] = field(default_factory=dict)
    answered: list[Answered] = field(default_factory=list)
    streamed: list[dict] = field(default_factory=list)
    last_event_id: str | None = None
    log: dict | None = None


@dataclass
class Ledger:
    games: list[Told] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)
    """The games that the service says these players made."""
    mishaps: list[Finding] = field(default_factory=list)
    """What went wrong before any log was read."""
    retries: list[str] = field(default_factory=list)
    """Why each request had to be sent again."""
    feed: list[dict] | None = None
    """The results, as a reader who followed them live got them."""
    earlier_feeds: list[list[dict]] = field(default_factory=list)
    """What that reader had, each time that it was told to begin again."""
    decided: list[tuple[str, bool]] = field(default_factory=list)
    """The entries that the operator's rated games should have: each a game's id, and whether it is a void."""

    @property
    def moves(self):
        return sum(len(game.answered) for game in self.games)

    def findings(self):
        made, listed = Counter(game.id for game in self.games), Counter(self.listed)
        return [
            *self.mishaps,
            *(Finding("feed", detail) for detail in _feed_faults(self.feed, self.games, self.decided)),
            *(Finding("feed", detail) for detail in _taken_back(self.earlier_feeds, self.feed)),
            *(Finding("lost", f"{id_} is not in its creator's list") for id_ in made - listed),
            *(Finding("doubled", f"{id_} was made with no 201") for id_ in listed - made),
            *(Finding(kind, f"{game.id}: {detail}") for game in self.games for kind, detail in _faults(game)),
        ]


def _feed_faults(feed, games, decided):
    if feed is None:
        return
    if [item["number"] for item in feed] != list(range(1, len(feed) + 1)):
        yield "its numbers have a gap, or are out of order"
    right = {game.id: result for game in games if game.log and (result := result_in(game.log))}
    if sorted((item["game_id"], item["voided"]) for item in feed if item["rated"]) != sorted(decided):
        yield "a rated game or a void is missing or doubled"
    for item in (item for item in feed if not item["rated"]):
        if right.pop(item["game_id"], None) != item | {"number": None}:
            yield f"result {item['number']} is a second one for its game, or is not what the log gives"
    for game_id in right:
        yield f"{game_id} has no result"


def _taken_back(earlier_feeds, feed):
    def gist(item):
        return item["game_id"], item["voided"], item["ended_at"], tuple(item["winners"])

    for game_id, *_ in {gist(item) for items in earlier_feeds for item in items} - set(map(gist, feed or ())):
        yield f"a result of {game_id} was read, and is no longer in the feed"


def result_in(log):
    records = audit(log_from(log)).events
    game, events = fold(records) if records else None, [recorded.event for recorded in records]
    return shown_result(log["game_id"], result_of(game, events)) if game and game.ended else None


def _faults(game):
    if game.log is None:
        yield "lost", "the whole game"
        return
    events, verdict = game.log["events"], audit(log_from(game.log))
    if not verdict.valid or verdict.shuffle_verified is False:
        yield "invalid", verdict.error or "its deals do not follow from its seed"
    elif [event["seq"] for event in events] != list(range(1, len(verdict.events) + 1)):
        yield "invalid", "its events have a gap"
    if events[-1]["type"] != "game_finished":
        yield "stalled", "it never finished"
        return  # Its log leaves out the deal in play.
    yield from _moves_against(game.answered, events)
    if list(map(_public, game.streamed)) != list(map(_public, events)):
        yield "missed", f"its stream's {len(game.streamed)} events are not the log's {len(events)}"


def _moves_against(answered, events):
    """An answer's version is that of the last event which its move brought."""
    moves = [event for event in events if "by" in event]
    seqs = [event["seq"] for event in moves]
    unclaimed = {event["seq"]: (event["seat"], _move_in(event)) for event in moves if event["by"] == "player"}
    for answer in answered:
        before = bisect_right(seqs, answer.version)
        seq = seqs[before - 1] if before and answer.version <= len(events) else None
        if unclaimed.get(seq) == (answer.seat, _move_in(answer.move)):
            del unclaimed[seq]
        else:
            yield "lost", f"{answer} is not in the log"
    for seq, move in unclaimed.items():
        yield "doubled", f"event {seq}, {move}, had no answer of its own"


def _move_in(move):
    return move.get("bid"), move.get("card"), sorted(move.get("cards", ()))


def _public(event):
    return {name: value for name, value in event.items() if name not in ("hand", "hands", "cards")}
