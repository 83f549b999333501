"""What becomes of an ended game."""

import random

import pytest

from domain.timing.schedule import DAY_MS
from domain.turns import legal
from domain.variants import VARIANTS
from domain.visibility import Viewer
from service.app.ended.retention import REVISIT_MS
from service.app.seating import tables
from service.store import keys
from service.store.games.codec import Entry
from service.store.games.packing import pack, unpack
from tests.service.admin.world import Clock, said
from tests.service.api.scenes import ONE_DEAL
from tests.support.api import a_legal_move, ok, refused
from tests.support.random_tables import CASES, random_table
from tests.support.tables import random_move

pytestmark = [pytest.mark.slow, pytest.mark.redis_alone]


@pytest.fixture
def clock(api):
    return Clock(api.store.clock.now(), api)


def stored_under(redis_server, game):
    return {key.split(b":")[2].decode() for key in redis_server.client.keys(f"*:{game['id']}")}


def when_due(api, clock, game):
    clock.now = api.due_at(game)
    api.work(game)


def called_off(player, **more):
    game = ok(player.post("/v1/games", {"variant": "spades"}, **more), 201)
    ok(player.delete(f"/v1/games/{game['id']}"), 204)
    return game


def test_a_game_is_packed_a_day_after_its_end_and_no_sooner(api, ann, clock, redis_server):
    game = called_off(ann)
    assert api.due_at(game) == clock.now + DAY_MS
    clock.now += DAY_MS - 1
    api.work(game)
    assert stored_under(redis_server, game) == {"log", "snapshot"}
    when_due(api, clock, game)
    assert stored_under(redis_server, game) == {"packed"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_packed_game_reads_exactly_as_before_on_every_route(api, ann, ben, clock, redis_server, variant):
    game = ann.create(variant, options=ONE_DEAL)
    path, invite = f"/v1/games/{game['id']}", game["invite"]
    api.work(game)
    move = a_legal_move(ann.view(game))
    ok(ann.move(game, move, key="kept"))
    version = api.play(game, ann)["version"]
    seen = ann.get(f"{path}/stream").text.split("\n\n")[6].splitlines()[0].removeprefix("id: ")
    rests = ["?", "/log?", "/stream?view=true&", f"/stream?after={version}&", "/events?after=5&limit=9&"]
    rests += ["/events?view=true&", "/events?type=deal_scored&", f"?after={version - 1}&wait=30&"]

    def answers():
        yield from (said(ann.get(f"{path}?at={at}")) for at in range(1, version + 2))
        for caller in (ann, ben, api):
            yield from (said(caller.get(f"{path}{rest}invite={invite}")) for rest in rests)
        yield from (said(ann.get(f"{path}/stream", {"Last-Event-ID": id_})) for id_ in (seen, "7-00000000"))
        yield said(ann.get("/v1/games?status=finished"))
        yield from (said(ann.move(game, move, key=key)) for key in ("kept", None))
        yield from (said(response) for response in (ben.post(f"{path}/seats"), ann.delete(path)))
        replay = ok(ann.post("/v1/replays", {"game_id": game["id"]}), 202)
        api.replay(replay)
        yield ok(ann.get(f"/v1/replays/{replay['id']}")) | {"id": None}
        yield ok(ann.get(f"/v1/replays/{replay['id']}/frames"))
        fork = ok(ann.post(f"{path}/forks", {"at": 20}), 201)
        yield fork["hand"], fork["trick"], fork["to_move"]

    before = list(answers())
    when_due(api, clock, game)
    assert list(answers()) == before
    assert stored_under(redis_server, game) == {"packed"}
    assert ok(ann.post(f"{path}/rematch"))["options"] == game["options"]


@pytest.mark.parametrize(
    ("variant", "players"), [(v.name, n) for v in VARIANTS.values() for n in {4, max(v.players)}]
)
def test_ten_deals_among_people_pack_into_8_kb(api, clock, redis_server, monkeypatch, variant, players):
    people, rng = [api.sign_up() for _ in range(players)], random.Random(1)
    monkeypatch.setattr(tables, "new_secrets", lambda: (rng.randbytes(32).hex(), rng.randbytes(12).hex()))
    options = {"deals": 10} | {o.name: o.maximum for o in VARIANTS[variant].options if o.name == "target"}
    game = people[0].create(variant, "me" + " open" * (players - 1), options=options)
    for person in people[1:]:
        person.join(game)
    state = api.store.games.load(game["id"]).game
    while not state.ended:
        # Three seconds as a rule, and one move in twenty takes over a quarter of a minute.
        clock.now += 300 + int(rng.lognormvariate(8, 1))
        seat = rng.choice(state.to_move)
        move, viewer = random_move(legal(state, seat), rng), Viewer(state.seats[seat].player_id)
        state = api.services.games.move(api.store.games.load(game["id"]), viewer, move).game
    when_due(api, clock, game)
    assert people[0].view(game)["last_deal"]["deal"] == 10
    assert 0 < redis_server.client.strlen(keys.packed_log(game["id"])) <= 8000


@pytest.mark.parametrize("case", CASES[::5], ids=str)
def test_packing_loses_nothing_under_any_options_or_gaps_in_time(case):
    table, rng = random_table(*case, deals=1)
    entries = [
        Entry(
            recorded.seq, rng.choice((0, recorded.at, 10**13 - 1)), recorded.event, f"{rng.randrange(3):08x}"
        )
        for recorded in table.play_out(rng).log
    ]
    packed = pack(entries)
    assert unpack(packed) == entries
    assert unpack(packed, 5, 9) == entries[4:9]


def test_a_packed_game_without_a_usable_snapshot_is_folded_and_check_gives_it_one(
    api, world, redis_server, tricklog
):
    """As after an upgrade that changes what a snapshot holds."""
    game_id = world.games["eventful"]
    whole = redis_server.client.get(keys.packed_log(game_id))
    redis_server.client.set(keys.packed_log(game_id), pack(api.store.games.entries(game_id)))
    assert world.answers(api, ["eventful"]).items() <= world.expected.items()
    assert "Rebuilt snapshots: 1." in tricklog(redis_server, "check")
    assert redis_server.client.get(keys.packed_log(game_id)) == whole


def test_by_default_an_ended_game_is_kept_for_ever(api, ann, clock):
    game = called_off(ann)
    clock.now += 36_500 * DAY_MS
    api.work(game)
    assert ann.view(game)["status"] == "abandoned"
    assert clock.now < api.due_at(game) <= clock.now + REVISIT_MS


@pytest.mark.parametrize("days", [1, 7, 45])
def test_after_keep_days_an_ended_game_is_gone_and_a_running_one_is_not(api_with, redis_server, days):
    api = api_with(keep_days=days)
    ann, clock = api.sign_up(), Clock(api.store.clock.now(), api)
    ended_at, game, running = clock.now, called_off(ann), ann.create()
    while api.due_at(game):
        ann.view(game)
        when_due(api, clock, game)
    assert clock.now == ended_at + days * DAY_MS
    assert not any(game["id"].encode() in b"".join(item) for item in listed(redis_server))
    assert stored_under(redis_server, game) == set()
    refused(ann.get(f"/v1/games/{game['id']}"), 404, "not_found")
    assert [summary["id"] for summary in ok(ann.get("/v1/games"))["items"]] == [running["id"]]


def listed(redis_server):
    return [redis_server.client.zrange(key, 0, -1) for key in redis_server.client.scan_iter(_type="zset")]


def test_a_retry_that_outlives_its_game_is_told_that_there_is_no_such_game(api_with):
    api = api_with(keep_days=1)
    ann, clock = api.sign_up(), Clock(api.store.clock.now(), api)
    when_due(api, clock, called_off(ann, key="kept 25 hours"))
    refused(ann.post("/v1/games", {"variant": "spades"}, key="kept 25 hours"), 404, "not_found")


def test_check_brings_a_new_keep_days_to_games_that_are_packed_already(
    api_with, world, redis_server, tricklog
):
    api, old = api_with(keep_days=1), world.game("ended spades")
    assert api.due_at(old) > api.store.clock.now() + DAY_MS
    tricklog(redis_server, "check", TRICKLOG_KEEP_DAYS="1")
    assert api.due_at(old) <= api.store.clock.now() + 1000
    api.work(old)
    assert stored_under(redis_server, old) == set()
