"""Two deals that differ only in what a viewer cannot know must look the same to that viewer."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random

from domain import events as ev
from domain.frozen import replace
from domain.logs.moves import in_words
from domain.turns import legal
from domain.visibility import Json, full_events, knowledge, readable_log, shown_event, view
from tricklog.conformance.choices import moves_to_try, refusal_of
from tricklog.conformance.failure import Failure
from tricklog.conformance.twins import Frame


def check_twin(
    first: ev.Recorded, frames: Sequence[Frame], twin: Sequence[Frame], viewer: int | None
) -> None:
    """`first` is the game's first event."""
    reaching = (_all_that_reaches(first, each, viewer) for each in (frames[: len(twin)], twin))
    for (what, ours), (_, theirs) in zip_longest(*reaching, fillvalue=("what follows", {})):
        if ours != theirs:
            name = next(name for name in (*ours, *theirs) if ours.get(name, ...) != theirs.get(name, ...))
            who = "a spectator" if viewer is None else f"seat {viewer}"
            raise Failure(
                "secrecy",
                f"when cards that {who} cannot see are swapped, {what} changes: "
                f'"{name}" is {ours.get(name)!r} in one deal and {theirs.get(name)!r} in the other.',
            )


def _all_that_reaches(
    first: ev.Recorded, frames: Sequence[Frame], seat: int | None
) -> Iterator[tuple[str, Json]]:
    last = frames[-1][1]
    assert isinstance(first.event, ev.GameCreated)
    first = replace(first, event=replace(first.event, seed=last.created.seed))
    yield "its first event", shown_event(first, seat, last.rules)
    for recorded, game in frames:
        yield f"its event {recorded.seq}", shown_event(recorded, seat, game.rules)
        yield f"its view after event {recorded.seq}", view(game, "game", f"p{seat}", {})
        if seat is not None and seat in game.to_move:
            yield f"what its bot knows after event {recorded.seq}", vars(knowledge(game, seat))
    yield "the log", {"events": full_events(readable_log([first, *(recorded for recorded, _ in frames)]))}
    if seat is not None:
        for move in moves_to_try(last.rules.pack, legal(last, seat), Random(1)):
            refusal = refusal_of(last, seat, move)
            said = {"detail": refusal.detail, **vars(refusal)} if refusal else {}
            yield f"the answer to its attempt to {in_words(move, last.rules)}", said
