import pytest

from domain.frozen import replace
from domain.timing import schedule
from service.admin.check.inspection import check
from service.store import keys
from service.store.admin.bulk import Bulk
from service.store.games.snapshots import write_snapshot
from tests.service.api.scenes import move_on
from tests.support.api import OPERATOR_KEY, Client, ok

pytestmark = pytest.mark.slow


def delete(redis_server, *kinds):
    for kind in kinds:
        redis_server.client.delete(*redis_server.client.keys(f"tl:{{*}}:{kind}:*"))


def due(redis_server):
    client = redis_server.client
    return {(key, id_) for key in client.keys("*:due:*") for id_ in client.zrange(key, 0, -1)}


def rewrite(api, game_id, change):
    entries = change(api.store.games.entries(game_id))
    api.store.games.delete(game_id)
    Bulk(api.store).put_stream(game_id, entries, None)


def first(kind, **fields):
    """A change to the first event of this type."""

    def change(entries):
        found = next(entry for entry in entries if entry.event.type == kind)
        values = {name: value(found.event) for name, value in fields.items()}
        return [replace(e, event=replace(e.event, **values)) if e is found else e for e in entries]

    return change


def test_a_sound_store_is_left_exactly_as_it_is(world, redis_server, tricklog):
    before = redis_server.dump()
    assert tricklog(redis_server, "check") == f"Checked {len(world.games)} games and 2 players: all sound.\n"
    assert redis_server.dump() == before


def test_all_that_is_derived_is_rebuilt_after_it_was_deleted(api, world, redis_server, tricklog):
    ok(world.player(api).post("/v1/replays", {"game_id": world.games["just ended"]}), 202)
    was_due, snapshots = due(redis_server), set(redis_server.client.keys("*:snapshot:*"))
    delete(redis_server, "snapshot", "games", "lobby", "due", "external")

    assert "Rebuilt due entries" in tricklog(redis_server, "check")
    assert set(redis_server.client.keys("*:snapshot:*")) == snapshots
    assert due(redis_server) == was_due
    assert api.due_at(world.game("bots to move")) <= api.store.clock.now() + 1000
    assert world.answers(api) == world.expected
    assert "Rebuilt" not in tricklog(redis_server, "check")
    ok(Client(api.http, OPERATOR_KEY).post("/v1/players", {"name": "Zoë", "external_id": "studio-7"}), 200)


def test_a_snapshot_that_disagrees_with_its_log_is_replaced(api, world, redis_server, tricklog):
    ann, game = world.player(api), world.game("running spades")
    right, stored = ann.view(game), api.store.games.load(game["id"])
    wrong = replace(stored, game=replace(stored.game, scores=(499, 0)))
    redis_server.client.hset(keys.snapshot(game["id"]), "latest", write_snapshot(wrong))
    assert ann.view(game) != right
    assert "Rebuilt snapshots: 1." in tricklog(redis_server, "check")
    assert ann.view(game) == right


def test_a_game_that_is_due_too_late_is_brought_forward(api, world, redis_server, tricklog):
    game = world.game("bots to move")
    redis_server.client.zadd(keys.due("games", keys.partition_of(game["id"])), {game["id"]: 2**50})
    assert "Rebuilt due entries: 1." in tricklog(redis_server, "check")
    assert api.due_at(game) <= api.store.clock.now() + 1000


def test_entries_of_games_that_are_gone_are_taken_off_the_lists(api, world, redis_server, tricklog):
    api.store.games.delete(world.games["waiting"])
    assert "Rebuilt listings: 3." in tricklog(redis_server, "check")  # Ann's, the lobby's and the running.
    assert not redis_server.client.exists(keys.lobby("waiting", "spades"))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (first("trick_won", seat=lambda won: (won.seat + 1) % 4), "(trick_won)"),
        (first("card_played", seat=lambda play: (play.seat + 1) % 4), "breaks the rules: not_your_turn"),
        (first("deal_scored", points=lambda deal: (99, *deal.points[1:])), "(deal_scored)"),
        (first("game_created", seed=lambda _: "another"), "seed"),
        (lambda entries: entries[:-1], "is missing"),
        (lambda entries: entries[1:], "event 1 is not game_created"),
    ],
    ids=["winner", "turn", "points", "seed", "last", "first"],
)
def test_a_log_that_the_rules_could_not_have_written_is_named_and_kept(
    api, world, redis_server, tricklog, change, fault
):
    game_id = world.games["just ended"]
    rewrite(api, game_id, change)
    log = redis_server.client.dump(keys.log(game_id))
    complaint, summary, *_ = tricklog(redis_server, "check", status=1).splitlines()
    assert complaint.startswith(f"Game {game_id}: ")
    assert fault in complaint
    assert summary.endswith("1 bad.")
    assert redis_server.client.dump(keys.log(game_id)) == log


def test_each_damaged_thing_is_named_and_the_rest_is_still_mended(api, world, redis_server, tricklog):
    client, games = redis_server.client, world.games
    client.xdel(keys.log(games["running hearts"]), "3-0")
    client.delete(keys.log(games["running spades"]))
    client.set(keys.log(games["fork"]), "not a stream")
    client.setrange(
        keys.packed_log(games["ended hearts"]),
        client.strlen(keys.packed_log(games["ended hearts"])) - 9,
        b"damage",
    )
    client.setrange(keys.packed_log(games["ended spades"]), 0, b"\x02")
    client.hset(keys.player("1" * 24), "name", "No format")
    delete(redis_server, "lobby")

    assert set(tricklog(redis_server, "check", status=1).splitlines()) == {
        f"Game {games['running hearts']}: event 3 is missing.",
        f"Game {games['running spades']}: its log is missing.",
        f"Game {games['fork']}: its key holds the wrong type of value.",
        f"Game {games['ended hearts']}: what is stored cannot be read.",
        f"Game {games['ended spades']}: it was stored by a newer tricklog.",
        f"Player {'1' * 24}: what is stored cannot be read.",
        f"Checked {len(games)} games and 3 players: 6 bad.",
        "Rebuilt listings: 2.",
    }


def test_a_move_made_while_its_game_is_being_checked_is_not_undone(api, world, monkeypatch):
    ann, game, read, moved = world.player(api), world.game("running hearts"), Bulk.game, []

    def move_once_it_is_read(whole, game_id):
        entries = read(whole, game_id)
        if game_id == game["id"]:
            moved.extend((move_on(ann, game), api.due_at(game)))
        return entries

    monkeypatch.setattr(Bulk, "game", move_once_it_is_read)
    assert check(api.services, pytest.fail).rebuilt == {}
    assert [ann.view(game), api.due_at(game)] == moved


def test_a_game_that_an_earlier_release_paused_at_a_deleted_seat_goes_on(api, ann, ben, monkeypatch):
    def play_until_paused():
        for _ in range(3):
            api.wait(31)
            api.work(game)

    game = ann.create(seats="me open bot bot", turn_seconds=30, setup={"dealer": 3})
    ben.join(game)
    ok(ben.delete("/v1/players/me"), 204)
    with monkeypatch.context() as earlier:
        earlier.setattr(
            schedule, "played_by_bot", lambda g, s: s.kind == "bot" or (s.away and not g.unattended)
        )
        play_until_paused()
    assert ann.view(game)["to_move"] == [1]
    assert api.due_at(game) > api.store.clock.now() + schedule.DAY_MS

    assert check(api.services, pytest.fail).rebuilt["due entries"] == 1
    assert api.due_at(game) <= api.store.clock.now()
    api.work(game)
    assert [found["id"] for found in ok(ann.get("/v1/games", my_turn="true"))["items"]] == [game["id"]]
