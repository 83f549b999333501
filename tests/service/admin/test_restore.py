import pytest

from domain.variants import VARIANTS
from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.features import FEATURES
from service.features.webhooks.outbox import Outbox
from service.store import keys
from tests.service.admin.world import SETTINGS
from tests.service.api.scenes import move_on
from tests.support.api import OPERATOR_KEY, Api, Client, ok
from tests.support.cluster import Cluster

pytestmark = pytest.mark.slow


def goes_on(api, world):
    for name in ("bots to move", *(f"running {variant}" for variant in VARIANTS)):
        assert api.due_at(world.game(name)) is not None
        assert api.play(world.game(name), world.player(api))["status"] == "finished"


def outbox(api):
    return {id_: Outbox(api.store.client).load(id_) for id_ in Outbox(api.store.client).ids()}


def test_after_a_restore_every_answer_is_the_same_and_running_games_go_on(
    api, world, backup, other_api, other_redis, tricklog
):
    assert tricklog(other_redis, "restore", backup).startswith(
        f"Restored {len(world.games)} games and 2 players"
    )
    assert world.answers(other_api) == world.expected
    assert other_api.due_at(world.game("bots to move")) <= other_api.store.clock.now() + 1000
    assert tricklog(other_redis, "check").endswith("all sound.\n")
    goes_on(other_api, world)


def test_a_backup_goes_from_one_redis_into_a_cluster_and_back(
    world, backup, other_api, other_redis, tricklog
):
    with Cluster() as cluster:
        tricklog(cluster, "restore", backup)
        assert all(node.client.dbsize() for node in cluster.nodes)
        assert tricklog(cluster, "check").endswith("all sound.\n")
        assert "already holds" in tricklog(cluster, "restore", backup, status=1)

        def is_refused():
            assert "being resharded" in tricklog(cluster, "backup", backup.with_name("again.gz"), status=1)

        cluster.move_slot(keys.log(world.games["running hearts"]), midway=is_refused)
        tricklog(cluster, "backup", backup.with_name("again.gz"))
        api = Api(cluster.url, queue_url=cluster.queue_url, **SETTINGS)
        assert world.answers(api) == world.expected
        goes_on(api, world)
        api.close()
    tricklog(other_redis, "restore", backup.with_name("again.gz"))
    assert world.answers(other_api) == world.expected


def test_a_client_notices_no_restore_that_lost_nothing(
    api, world, redis_server, other_api, other_redis, tricklog, tmp_path
):
    """Its retry is answered again, its stream resumes, and its studio's login finds it."""
    game, ann = world.game("running spades"), world.player(api)
    move = {"type": "play", "card": ann.view(game)["legal"]["cards"][0]}
    first = ok(ann.move(game, move, key="once"))
    stream = f"/v1/games/{world.games['ended spades']}/stream"
    messages = ann.get(stream).text.split("\n\n")
    tricklog(redis_server, "backup", tmp_path / "backup.gz")
    tricklog(other_redis, "restore", tmp_path / "backup.gz")

    ann = world.player(other_api)
    again = ann.move(game, move, key="once")
    assert (ok(again), again.headers["Idempotent-Replayed"]) == (first, "true")
    assert all(0 < other_redis.client.ttl(key) <= 25 * 3600 for key in other_redis.client.keys("*:retry:*"))
    last_seen = messages[9].splitlines()[0].removeprefix("id: ")
    assert ann.get(stream, {"Last-Event-ID": last_seen}).text.split("\n\n") == messages[10:]
    zoe = ok(
        Client(other_api.http, OPERATOR_KEY).post("/v1/players", {"name": "Z", "external_id": "studio-7"})
    )
    assert zoe["id"] == ok(world.player(api, "Zoë").get("/v1/players/me"))["id"]


def test_webhooks_that_were_not_yet_sent_are_due_after_a_restore(
    api, backup, other_api, other_redis, tricklog
):
    tricklog(other_redis, "restore", backup)
    assert outbox(other_api) == outbox(api) != {}
    assert sum(map(other_redis.client.zcard, other_redis.client.keys("*:due:webhooks"))) == len(outbox(api))


@pytest.mark.redis_alone
def test_webhooks_of_a_deletion_and_of_a_turn_to_come_are_restored(
    api_with, redis_server, other_api, other_redis, tricklog, tmp_path
):
    api = api_with(webhook_url="http://receiver.test", webhook_events=("player.deleted", "turn.waiting"))
    before = outbox(api).keys()
    api.sign_up().create("hearts")
    ok(api.sign_up().delete("/v1/players/me"), 204)
    tricklog(redis_server, "backup", tmp_path / "with-webhooks.gz")
    tricklog(other_redis, "restore", tmp_path / "with-webhooks.gz")
    assert outbox(other_api) == outbox(api) and len(outbox(api).keys() - before) == 2


def test_an_old_game_is_restored_packed(world, backup, other_redis, tricklog):
    tricklog(other_redis, "restore", backup)
    packed = {name for name, id_ in world.games.items() if other_redis.client.exists(keys.packed_log(id_))}
    assert packed == {"eventful", "called off", *(f"ended {variant}" for variant in VARIANTS)}


def test_a_store_with_even_one_player_is_refused_and_left_as_it_is(backup, other_api, other_redis, tricklog):
    other_api.sign_up()
    before = other_redis.dump()
    assert "already holds players or games" in tricklog(other_redis, "restore", backup, status=1)
    assert other_redis.dump() == before


def test_a_store_counts_as_empty_with_a_workers_heartbeat_and_other_programs_keys(
    backup, other_api, other_redis, tricklog
):
    other_api.store.heartbeats.beat("a worker")
    other_redis.client.set("session:1", "theirs")
    tricklog(other_redis, "restore", backup)
    assert other_redis.client.get("session:1") == b"theirs"


def break_off(api, path):
    """Once the running games are in."""
    with open_backup(path, FEATURES) as backup, pytest.raises(KeyboardInterrupt):
        records = backup.records

        def until_interrupted(stage):
            yield from records(stage)
            if stage == "Games":
                raise KeyboardInterrupt

        backup.records = until_interrupted
        restore(api.services, backup, pytest.fail)


def test_a_restore_that_was_broken_off_can_be_run_again_and_undoes_no_move(
    world, backup, other_api, other_redis, tricklog
):
    break_off(other_api, backup)
    ann, game = world.player(other_api), world.game("running hearts")
    moved = move_on(ann, game)
    tricklog(other_redis, "restore", backup)
    assert ann.view(game) == moved
    assert tricklog(other_redis, "check").endswith("all sound.\n")


def test_a_half_restored_store_is_not_mistaken_for_a_whole_one(
    api, backup, redis_server, other_api, other_redis, tricklog
):
    break_off(other_api, backup)
    api.sign_up()
    tricklog(redis_server, "backup", backup.with_name("another.gz"))
    for command in (("check",), ("backup", backup), ("restore", backup.with_name("another.gz"))):
        assert "has not finished" in tricklog(other_redis, *command, status=1)


def test_a_restore_into_a_full_store_says_so_and_can_be_finished(
    world, backup, other_api, other_redis, tricklog
):
    client = other_redis.client
    client.config_set("maxmemory", 1)
    try:
        assert "The store is full. The restore is not finished" in tricklog(
            other_redis, "restore", backup, status=1
        )
    finally:
        client.config_set("maxmemory", 0)
    tricklog(other_redis, "restore", backup)
    assert world.answers(other_api) == world.expected
