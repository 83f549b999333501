"""A release's own code reads the events, and finds valid the log, of a game that uses nothing new."""

import json
import pickle
import subprocess
import sys

import pytest

from domain.commands import EndGame
from service.store.games.codec import write_event
from tests.domain.logs.samples import busy_table, exported
from tests.service.api.scenes import ONE_DEAL, at, finished
from tests.support.api import ok
from tests.support.releases import WITH_READERS
from tests.support.tables import Table

LATER_IN_HEARTS = {"pass_direction": "across", "moon": "best", "queen_breaks": True, "exact_target": True}
_READ = """
import json, pickle, sys
sys.path.insert(0, sys.argv[1])
from domain.logs import audit, export_log, log_from
from service.store import codec
from service.store.errors import NewerFormat

assert codec.__file__.startswith(sys.argv[1])

def exported(stored):
    replies = [[b"%d-0" % n, [b"v", b"1", b"c", b"0", b"e", e]] for n, e in enumerate(stored, 1)]
    try:
        return export_log(None, {}, list(map(codec.read_entry, replies)))["events"]
    except NewerFormat:
        return None

games = pickle.load(sys.stdin.buffer)
json.dump([[audit(log_from(log)).valid, exported(stored)] for stored, log in games], sys.stdout)
"""


def of_table(table):
    return [write_event(recorded.event, recorded.at) for recorded in table.log], exported(table.log)


def without_trumps(events):
    """A deal's `trump` and `turned` are fields that the release does not write, and passes over."""
    return [{name: event[name] for name in event.keys() - {"trump", "turned"}} for event in events]


def served_games(api, ann, ben):
    """A game played out, a fork, a quick match, and a rematch that loses the player whose seat it keeps."""
    played = finished(api, ann, "hearts")
    forked = ok(ann.post(at(played, "/forks"), {"at": 20}), 201)
    match = [ok(player.post("/v1/matches", {"variant": "spades"})) for player in (ann, ben)][-1]
    api.wait(20)
    api.work(match)
    for seat, player in enumerate((ann, ben)):
        ok(player.delete(at(match, f"/seats/{seat}")), 204)
    rematch = ok(ann.post(at(match, "/rematch")))
    ok(ben.delete("/v1/players/me"), 204)
    ok(ann.delete(at(rematch)), 204)
    ok(ann.delete(at(forked)), 204)
    for game in (played, forked, match, rematch):
        stored = [write_event(entry.event, entry.at) for entry in api.store.games.entries(game["id"])]
        yield stored, ok(ann.get(at(game, "/log")))


@pytest.mark.parametrize("release", WITH_READERS, ids=lambda release: release.name)
def test_it_exports_the_same_log_and_refuses_only_what_is_new(release, api, ann, ben, tmp_path):
    plain = [
        *served_games(api, ann, ben),
        *(of_table(busy_table(seed, as_released=True)) for seed in range(5)),
    ]
    decided = Table(options=ONE_DEAL)
    decided.do(EndGame((0,)))
    new = [
        decided,
        Table("whist"),
        Table("hearts", 5),
        Table(options={"blind_nil_deficit": 0}),
        *(Table("hearts", options={name: value}) for name, value in LATER_IN_HEARTS.items()),
    ]
    release.unpack_readers(tmp_path)
    run = subprocess.run(
        [sys.executable, "-I", "-c", _READ, tmp_path],
        input=pickle.dumps([*plain, *map(of_table, new)]),
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr.decode()
    refused = [[False, None]] * len(new)
    assert json.loads(run.stdout) == [*([True, without_trumps(log["events"])] for _, log in plain), *refused]
