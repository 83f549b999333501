"""Results that are made up, for tests of what follows from them."""

from dataclasses import replace
from statistics import fmean

from domain.competition.results import Result, SeatResult
from domain.terms import LEVELS
from domain.variants import VARIANTS, rules_for
from service.history import feed
from service.history.feed import FeedEntry
from service.history.projections import follow
from service.store import keys


def rated_result(variant, seated, scores, ended_at=1):
    """`seated` has a player's id or a bot's level for each seat. The highest of `scores` always wins."""
    winners = tuple(side for side, score in enumerate(scores) if score == max(scores))
    seats = tuple(
        SeatResult(
            seat,
            side,
            *((None, who) if who in LEVELS else (who, None)),
            "won" if side in winners else "lost",
            scores[side] - fmean(score for other, score in enumerate(scores) if other != side),
            {},
        )
        for seat, (side, who) in enumerate(
            zip(rules_for(variant, len(seated), {}).side_of, seated, strict=True)
        )
    )
    ended = variant, {}, "finished", None, False, 1, ended_at, 1, tuple(scores), winners, seats
    return Result(*ended, rated=True, bot_ratings=VARIANTS[variant].bot_ratings._asdict())


def forfeited(result, *numbers):
    seats = tuple(replace(s, outcome="forfeited") if s.seat in numbers else s for s in result.seats)
    return replace(result, seats=seats)


def abandoned(result):
    seats = tuple(s if s.outcome == "forfeited" else replace(s, outcome="none") for s in result.seats)
    return replace(result, status="abandoned", reason="idle", winners=(), seats=seats)


def append_results(history, results):
    """As one batch, of games whose logs have been deleted. Returns their ids."""
    game_ids = [keys.new_id() for _ in results]

    def write(db):
        numbered = enumerate(zip(game_ids, results, strict=True), feed.lock(db) + 1)
        feed.append(db, entries := [FeedEntry(n, id_, "0", False, result) for n, (id_, result) in numbered])
        follow(db, entries, history.projections)

    history.database.write(write)
    return game_ids
