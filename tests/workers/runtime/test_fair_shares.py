"""The order of work. The test is the worker: it sweeps, and runs one job at a time from RQ's queues."""

import time

import pytest

from service.store import keys
from service.store.jobs.schedule import LEASE_MS
from tests.support.api import ok
from tricklog.wiring import job_context_for
from workers import bots
from workers.jobs import replays, results
from workers.jobs.kinds import (
    BULK_RESULTS,
    HINTS,
    REPLAYS,
    RESULTS,
    SEARCH,
    SHORT_REPLAYS,
    TURNS,
    UNATTENDED,
)
from workers.runtime.context import current

pytestmark = pytest.mark.slow


BOTS_FIRST = {"dealer": 0}
BID = {"type": "bid", "bid": 1}


class Stepper:
    def __init__(self, context):
        self.queues, self.store = context.queues, context.services.store
        self.kinds = context.kinds

    def sweep(self):
        for kind in (TURNS, HINTS, REPLAYS, RESULTS):
            claims = self.store.schedule.claim(kind.due, keys.PARTITIONS, 50).values()
            self.queues.offer(kind, {id_: claim.until for claim in claims for id_ in claim.ids})

    def step(self, kind):
        """The next job of this kind's threads, if there is one."""
        for queue in (self.queues[k] for k in self.kinds if kind in (k, k.behind)):
            if queue.count:
                queue.fetch_job(queue.pop_job_id()).perform()
                return True
        return False

    def drain(self, kind):
        self.sweep()
        while self.step(kind):
            pass


@pytest.fixture
def worker(api):
    context = job_context_for(api.settings)
    token = current.set(context)
    yield Stepper(context)
    current.reset(token)
    context.services.close()


@pytest.fixture
def quick_search(monkeypatch):
    choose = bots.choose
    monkeypatch.setattr(bots, "choose", lambda _level, known, rng, effort=1: choose("normal", known, rng))


def make_due(api, kind, items):
    for item in items:
        api.store.schedule.put_off(kind, item["id"], 0)


@pytest.mark.parametrize(("level", "kind"), [("normal", UNATTENDED), ("strong", SEARCH)])
class TestTablesOfBots:
    @pytest.fixture
    def flood(self, ann, worker, quick_search, level):
        games = [ann.create(seats=f"{level} " * 4, options={"deals": 200}) for _ in range(30)]
        worker.drain(TURNS)
        return games

    def test_a_person_waits_for_none_of_them(self, ann, ben, worker, flood, level, kind):
        game = ben.create(seats="me " + f"{level} " * 3, setup=BOTS_FIRST)
        worker.sweep()
        worker.step(TURNS)
        if level == "strong":
            worker.step(SEARCH)
        assert ben.view(game)["legal"]
        assert [ann.view(other)["version"] for other in flood] == [other["version"] for other in flood]

    def test_another_owners_table_gets_as_many_slices_as_all_of_them(
        self, ben, worker, flood, level, kind, api
    ):
        game = ben.create(seats=f"{level} " * 4, options={"deals": 200})
        worker.drain(TURNS)
        for _ in range(10):
            assert worker.step(kind)

        def slices(games):
            return sum(len({e.commit for e in api.store.games.entries(g["id"])}) - 1 for g in games)

        assert (slices([game]), slices(flood)) == (5, 5)

    def test_one_that_comes_due_again_while_it_waits_is_not_offered_twice(
        self, api, worker, flood, level, kind
    ):
        make_due(api, "games", flood)
        worker.drain(TURNS)
        assert sum(worker.queues.lengths().values()) == 1
        assert sum(api.store.fair_queues.lengths().values()) == len(flood)
        assert api.store.metrics.report().overdue["games"] == len(flood)

    def test_one_that_is_lost_from_its_fair_queue_joins_again(
        self, api, worker, flood, level, kind, redis_server
    ):
        redis_server.client.delete(*redis_server.client.keys("*:fair:*"), *redis_server.client.keys("rq:*"))
        assert all(api.due_at(game) <= api.store.clock.now() + 30_000 for game in flood)
        make_due(api, "games", flood)
        worker.drain(TURNS)
        assert sum(api.store.fair_queues.lengths().values()) == len(flood)


def test_a_persons_strong_bot_is_offered_once_however_long_it_waits(api, ann, worker):
    game = ann.create(seats="me strong strong strong", setup=BOTS_FIRST)
    for _ in range(3):
        make_due(api, "games", [game])
        worker.drain(TURNS)
    assert worker.queues[SEARCH].count == api.store.fair_queues.lengths()["awaited"] == 1


def test_a_persons_search_that_keeps_failing_is_offered_less_and_less_often(api, ann, worker, monkeypatch):
    game, waits = ann.create(seats="me strong strong strong", setup=BOTS_FIRST), []
    monkeypatch.setattr("workers.jobs.turns.knowledge", None)
    for _ in range(3):
        make_due(api, "games", [game])
        worker.drain(TURNS)
        time.sleep(0.01)  # So that its claim is not as new as a lease would be.
        worker.step(SEARCH)
        waits.append(api.due_at(game) - api.store.clock.now())
    assert waits[0] <= LEASE_MS < waits[1] <= 2 * LEASE_MS < waits[2]


class TestOnePersonsManyTables:
    @pytest.fixture
    def efforts(self, monkeypatch):
        """Of each search so far. The search itself is left out."""
        choose, efforts = bots.choose, []

        def quick(_level, known, rng, effort=1.0):
            efforts.append(effort)
            return choose("normal", known, rng)

        monkeypatch.setattr(bots, "choose", quick)
        return efforts

    @pytest.fixture
    def flood(self, api, ann, worker, efforts):
        setup = BOTS_FIRST | {"bot_seed": "x"}
        games = [ann.create(seats="me strong strong strong", setup=setup) for _ in range(20)]
        for _ in range(20):
            api.store.hints.ask(ann.create(setup={"dealer": 3}, aids=True)["id"])
        worker.drain(TURNS)
        worker.step(SEARCH)
        efforts.clear()
        return games

    def test_anothers_bots_wait_for_about_one_search_each(self, ben, worker, flood, efforts):
        game = ben.create(seats="me strong strong strong", setup=BOTS_FIRST)
        worker.drain(TURNS)
        while not ben.view(game)["legal"]:
            assert worker.step(SEARCH)
        assert len(efforts) <= 6 and set(efforts) == {1}

    def test_so_does_anothers_hint(self, api, ben, worker, flood, efforts):
        api.store.hints.ask((game := ben.create(setup={"dealer": 3}, aids=True))["id"])
        worker.drain(TURNS)
        while api.store.client.call("ZSCORE", keys.due("hints", keys.partition_of(game["id"])), game["id"]):
            assert worker.step(SEARCH)
        assert 1 <= len(efforts) <= 2

    def test_a_crowd_weakens_the_bots_of_no_rated_game(self, api_with, worker, efforts):
        api, strong = api_with(), "me strong strong strong"
        ann = api.sign_up()
        while (game := ann.create(seats=strong, rated=True))["legal"]:
            ok(ann.delete(f"/v1/games/{game['id']}"), 204)
        for _ in range(12):
            api.sign_up().create(seats=strong, setup=BOTS_FIRST)
        worker.drain(TURNS)
        version, by_game = game["version"], {True: set(), False: set()}
        while not game["legal"]:
            assert worker.step(SEARCH)
            version, game = game["version"], ann.view(game)
            by_game[game["version"] > version].update(efforts)
            efforts.clear()
        worker.drain(SEARCH)
        assert by_game[True] == {1} and min(by_game[False].union(efforts)) < 0.5


class TestResults:
    def test_one_players_long_games_wait_behind_anothers(self, api, ann, ben, worker, monkeypatch):
        def ended(player):
            ok(player.delete(f"/v1/games/{(game := player.create())['id']}"), 204)
            return game["id"]

        monkeypatch.setattr(results, "EVENTS_A_BATCH", 8)  # Each of these games has four.
        many, one = [ended(ann) for _ in range(10)], ended(ben)
        worker.drain(RESULTS)
        assert len(recorded := api.services.history.archive.recorded([*many, one])) == 3 and one in recorded
        assert api.store.metrics.report().overdue["results"] == 8
        worker.drain(BULK_RESULTS)
        assert len(api.services.history.archive.recorded(many)) == 10 and not api.store.handover.waiting()


class TestReplays:
    @pytest.fixture(autouse=True)
    def judged(self, monkeypatch):
        """The `seq` of each decision that was judged. The search itself is left out."""
        judged = []

        def analysis_of(decisions, _progress):
            judged.extend(seq for seq, _, _ in decisions)
            return [
                {"seq": seq, "seat": k.seat, "move": BID, "best": BID, "loss": 0} for seq, k, _ in decisions
            ]

        monkeypatch.setattr(replays, "analysis_of", analysis_of)
        return judged

    @pytest.fixture
    def ask(self, api, worker):
        def ask(player, deals, analyse=True):
            game = player.create(seats="random " * 4, options={"deals": deals, "target": 2000})
            api.work(game)
            replay = ok(player.post("/v1/replays", {"game_id": game["id"], "analyse": analyse}), 202)
            worker.drain(REPLAYS)
            return lambda: ok(player.get(f"/v1/replays/{replay['id']}"))

        return ask

    def test_a_plain_replay_and_a_short_analysis_wait_for_no_long_one(self, api, ann, ben, worker, ask):
        long = ask(ann, 5)
        worker.step(SHORT_REPLAYS)
        progress = long()["progress"]
        assert api.store.metrics.report().overdue["replays"] == 1
        assert ask(ben, 1, analyse=False)()["status"] == "done"
        short = ask(ben, 1)
        while short()["status"] != "done":
            assert worker.step(SHORT_REPLAYS)
        assert (long()["status"], long()["progress"]) == ("running", progress)

    def test_long_analyses_take_turns_by_owner(self, ann, ben, worker, ask):
        many, one = [ask(ann, 3) for _ in range(4)], ask(ben, 3)
        while one()["status"] != "done":
            assert worker.step(SHORT_REPLAYS)
        assert all(0.1 < replay()["progress"] < 0.4 for replay in many)

    def test_a_long_logs_audit_waits_for_its_turn(self, ann, worker, ask, monkeypatch):
        monkeypatch.setattr(replays, "QUICK_AUDIT_EVENTS", 100)
        replay = ask(ann, 2, analyse=False)
        assert replay()["status"] == "queued"
        worker.step(SHORT_REPLAYS)
        assert replay()["valid"] is True

    def test_a_killed_workers_analysis_goes_on_from_its_last_slice(self, api, ann, worker, ask, judged):
        replay = ask(ann, 3)
        for _ in range(2 * replays.MAX_ATTEMPTS):
            worker.step(SHORT_REPLAYS)
            taken, _ = api.store.fair_queues.take("long-replays")  # By a worker that begins it, and dies.
            api.store.replays.start(api.store.replays.load(taken))
            make_due(api, "replays", [replay()])
            worker.drain(REPLAYS)
        worker.drain(SHORT_REPLAYS)
        assert [judgement["seq"] for judgement in replay()["analysis"]] == judged
        assert len(judged) == len(set(judged)) == 3 * 56

    def test_a_deleted_replay_gets_no_more_slices(self, ann, worker, ask, judged, redis_server):
        replay_id = ask(ann, 3)()["id"]
        worker.step(SHORT_REPLAYS)
        ok(ann.delete(f"/v1/replays/{replay_id}"), 204)
        worker.drain(SHORT_REPLAYS)
        assert len(judged) == replays.DECISIONS_A_SLICE
        assert not redis_server.client.exists(keys.replay(replay_id))
