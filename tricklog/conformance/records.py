"""A game that has ended comes back as it was: from its log, from the store, from an export and in a fork."""

import json
from collections.abc import Sequence

import msgspec

from domain.decide import open_game
from domain.events import Recorded
from domain.evolve import fold
from domain.logs import audit, export_log, read_log
from domain.practice.forks import fork
from domain.refusals import Refusal
from domain.state import Game
from service.store.games.codec import from_row, write_event
from service.store.games.snapshots import StoredGame, read_snapshot, write_snapshot
from tricklog.conformance.failure import Failure


def check_stored(log: Sequence[Recorded], game: Game) -> None:
    if fold(log) != game:
        raise Failure("log", "the events, applied again in order, do not give the game that was played.")
    for recorded in log:
        try:
            _at, *row = msgspec.msgpack.decode(write_event(recorded.event, recorded.at))
            read: object = from_row(row)
        except (msgspec.MsgspecError, TypeError, OverflowError) as error:
            read = error
        if read != recorded.event:
            raise Failure(
                "log", f"event {recorded.seq}, {recorded.event}, is read from the store as {read!r}."
            )


def fault_in_export(log: Sequence[Recorded]) -> str | None:
    verdict = audit(read_log(json.dumps(export_log(None, {}, log)).encode()))
    if error := verdict.error:
        return f"the exported log is refused at event {error.seq}: {error.detail}"
    if verdict.events[1:] != log[1:] or verdict.shuffle_verified is False:
        return "the exported log replays as another game, or with another shuffle."
    return None


def check_resumed(log: Sequence[Recorded], game: Game) -> None:
    """`game` is how the log stood after one of its moves."""
    stored = StoredGame("game", "commit", game)
    if read_snapshot(write_snapshot(stored)) != stored:
        raise Failure("log", "the state of the game does not come back from the store as it was.")
    try:
        forked, _ = open_game(fork(log, None, game.version, "p0", None, "another seed", "invite"))
    except Refusal as refusal:
        raise Failure("log", f"the game cannot be forked: {refusal.detail}") from None
    if (forked.deal, forked.scores, forked.bags) != (game.deal, game.scores, game.bags):
        raise Failure("log", "a fork of the game does not stand where the game stood.")
