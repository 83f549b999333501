"""The fault run can fail: each kind of damage is found, and named."""

import random
import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest
from werkzeug.serving import make_server

from domain.logs import export_log
from domain.visibility import shown_event
from service.app.seating.tables import Tables
from tests.end_to_end.faults import caller
from tests.end_to_end.faults.crowd import Crowd
from tests.end_to_end.faults.ledger import Answered, Ledger, Told, result_in
from tests.support.serving import eventually
from tests.support.tables import Table

pytestmark = pytest.mark.slow


@pytest.fixture
def ledger():
    """Of one whole game, truly told."""
    table, rng, answered = Table(options={"deals": 1}), random.Random(1), []
    while not table.game.ended:
        event = table.move_at_random(rng)[0]
        move = {"bid": event.bid} if event.type == "bid_made" else {"card": event.card}
        answered.append(Answered(event.seat, move, table.game.version))
    streamed = [shown_event(recorded, 0, table.game.rules) for recorded in table.log]
    game = Told("game", "token", answered=answered, streamed=streamed, log=export_log("game", {}, table.log))
    ledger = Ledger([game], listed=["game"])
    assert ledger.findings() == []
    return ledger


def kinds(ledger):
    return {finding.kind for finding in ledger.findings()}


def test_an_answered_move_that_the_log_lacks_is_lost(ledger):
    answered = ledger.games[0].answered
    truth = list(answered)
    for stray in (truth[9], replace(truth[9], move={"card": "BJ"}), replace(truth[-1], version=999)):
        answered[:] = [*truth, stray]
        assert kinds(ledger) == {"lost"}


def test_a_move_that_the_log_has_at_another_version_or_seat_does_not_count(ledger):
    answered = ledger.games[0].answered
    true = answered[9]
    for answered[9] in (replace(true, version=true.version + 2), replace(true, seat=(true.seat + 1) % 4)):
        assert "lost" in kinds(ledger)


def test_a_players_move_with_no_answer_of_its_own_is_doubled(ledger):
    del ledger.games[0].answered[9]
    assert kinds(ledger) == {"doubled"}


def test_a_result_that_is_missing_doubled_wrong_or_misnumbered_is_found(ledger):
    right = result_in(ledger.games[0].log) | {"number": 1}
    for ledger.feed in (
        [],
        [right, right | {"number": 2}],
        [right | {"winners": []}],
        [right | {"number": 2}],
    ):
        assert kinds(ledger) == {"feed"}
    ledger.feed = [right]
    assert kinds(ledger) == set()


def test_a_game_too_many_or_too_few_is_found(ledger):
    assert kinds(replace(ledger, listed=["game", "another"])) == {"doubled"}
    assert kinds(replace(ledger, listed=[])) == {"lost"}
    ledger.games[0].log = None
    assert kinds(ledger) == {"lost"}


def test_a_log_with_a_wrong_result_or_a_gap_is_invalid(ledger):
    events = ledger.games[0].log["events"]
    trick = next(event for event in events if event["type"] == "trick_won")
    trick["seat"] = (trick["seat"] + 1) % 4
    assert "invalid" in kinds(ledger)
    events.remove(trick)
    assert "invalid" in kinds(ledger)


def test_a_stream_that_skips_or_repeats_an_event_is_found(ledger):
    game, truth = ledger.games[0], ledger.games[0].streamed
    for game.streamed in (truth[:9] + truth[10:], truth[:10] + truth[9:]):
        assert kinds(ledger) == {"missed"}


@contextmanager
def served(api):
    server = make_server("127.0.0.1", 0, api.app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield [f"http://127.0.0.1:{server.port}"]
    finally:
        server.shutdown()
        server.server_close()


def test_a_game_that_no_worker_takes_up_is_stalled(api, monkeypatch):
    monkeypatch.setattr(caller, "PATIENCE_SECONDS", 1)
    with served(api) as urls, Crowd(urls, tables=1, seed=1) as crowd:
        with pytest.raises(AssertionError, match="kind='stalled'"):
            crowd.play(1000)
        assert crowd.ledger.moves < 10


def test_a_500_is_noted_although_the_retry_succeeds(api, monkeypatch):
    create, failures = Tables.create, [ZeroDivisionError()]

    def fail_once(*arguments):
        if failures:
            raise failures.pop()
        return create(*arguments)

    monkeypatch.setattr(Tables, "create", fail_once)
    with served(api) as urls, Crowd(urls, tables=1, seed=1) as crowd:
        eventually(lambda: crowd.ledger.games, "a game")
        assert [mishap.kind for mishap in crowd.ledger.mishaps] == ["error"]
