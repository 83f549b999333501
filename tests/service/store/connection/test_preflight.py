"""What is wrong with a Redis is said at start-up, with what to change."""

from dataclasses import replace

import pytest

from service.settings import Settings, SettingsError
from service.store import keys
from service.store.connection import probes
from service.store.connection.connect import queue_client
from service.store.connection.preflight import ACL, CLUSTER_ACL, CONNECTIONS_OF_A_WORKER, check_store
from service.store.errors import Full, Unavailable
from tests.service.store.changes import woken
from tests.support.api import a_legal_move, ok, over_http
from tests.support.paths import DOCS
from tests.support.redis_server import SAFE, RedisServer
from tests.support.serving import Server, eventually
from tests.support.tcp_redis import HOST, TcpRedis, free_port


@pytest.fixture
def server():
    with RedisServer(*SAFE) as server:
        yield server


def under(server, rules):
    """Settings for a user who has only these rules."""
    server.client.execute_command("ACL", "SETUSER", "app", "reset", "on", ">hunter2", *rules.split())
    return Settings(server.url.replace("://", "://app:hunter2@"))


def refusal(settings):
    with pytest.raises(SettingsError) as raised:
        check_store(settings)
    (line,) = str(raised.value).splitlines()
    assert "hunter2" not in line
    return line


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("~* +@all", "channel"),
        ("~* &tl:wake:* +@all", "channel"),
        ("~tl:* &* +@all", "key"),
        ("~rq:* &* +@all", "key"),
        ("%R~* &* +@all", "key"),
        *((f"{ACL} -{name}", name) for name in ("xadd", "blpop", "multi", "evalsha", "eval", "subscribe")),
        # A game against bots sends neither: a quick match needs the one, and webhooks the other.
        *((f"{ACL} -{name}", name) for name in ("mget", "hscan")),
    ],
)
def test_an_acl_that_falls_short_stops_the_start_and_the_right_one_is_given(server, rules, words):
    said, _, advice = refusal(under(server, rules)).partition("Give its user these rules: ")
    assert "NOPERM" in said and words in said
    assert advice == ACL


@pytest.mark.slow
def test_a_game_against_bots_is_played_under_the_documented_acl(server, tmp_path):
    assert ACL in (DOCS / "redis.md").read_text(encoding="utf-8")
    settings = under(server, ACL)
    assert check_store(settings).warnings == []
    server.client.config_resetstat()
    with Server(tmp_path, env={"REDIS_URL": settings.redis_url}) as tricklog:
        ann = over_http(tricklog.url).sign_up()
        game = ann.create(options={"deals": 1})

        def has_ended():
            while (view := ann.view(game))["legal"]:
                ok(ann.move(game, a_legal_move(view)))
            return view["status"] == "finished"

        eventually(has_ended, "the game to end")
        ok(ann.post("/v1/replays", {"game_id": game["id"]}), 202)
        ok(ann.delete("/v1/players/me"), 204)
        assert tricklog.readiness()["durable"]
        assert server.client.info("clients")["connected_clients"] <= CONNECTIONS_OF_A_WORKER
    assert '"level":' not in tricklog.output.replace('"level":"info"', "")
    # RQ asks for this to learn its own address, and does without.
    assert {entry["object"] for entry in server.client.acl_log()} <= {"client|list"}

    # So a user who lacks any command that was sent is found out at start-up.
    sent = {name.removeprefix("cmdstat_").upper() for name in server.client.info("commandstats")}
    tried = {"AUTH", "PING", "EVAL", "EVALSHA", "PUBLISH", "SUBSCRIBE", "UNSUBSCRIBE"}
    not_needed = {name for name in sent if name.startswith(("CLIENT", "CONFIG", "ACL", "INFO"))}
    assert sent - tried - not_needed - {*probes._store_commands(), *probes._SENT_BY_RQ} == set()


@pytest.mark.slow
def test_a_cluster_needs_the_rules_that_are_documented_for_it(shared_cluster, monkeypatch):
    assert CLUSTER_ACL in (DOCS / "redis.md").read_text(encoding="utf-8")
    settings = Settings(shared_cluster.url.replace("://", "://app:hunter2@"), shared_cluster.queue_url)
    settings = replace(settings, accept_data_loss=True)
    for node in shared_cluster.nodes:
        under(node, f"{ACL} {CLUSTER_ACL}")
    check_store(settings)
    under(shared_cluster.nodes[2], f"{ACL} {CLUSTER_ACL} -xadd")
    assert "xadd" in refusal(settings)
    for node in shared_cluster.nodes:
        under(node, ACL)
    monkeypatch.setattr("service.store.connection.topology.SOCKET_SECONDS", 1)
    assert refusal(settings).endswith(CLUSTER_ACL)


def test_a_replica_cannot_serve_but_can_be_backed_up(server):
    server.client.replicaof(HOST, free_port())
    line = refusal(Settings(server.url))
    assert "REDIS_URL: READONLY" in line and line.endswith("Give the address of its primary.")
    assert not check_store(Settings(server.url), serving=False).durable


def test_a_queue_that_is_a_replica_is_named_by_its_own_setting(server, redis_server):
    server.client.replicaof(HOST, free_port())
    assert "TRICKLOG_QUEUE_URL: READONLY" in refusal(Settings(redis_server.url, server.url))


def test_a_full_redis_starts_so_that_it_can_be_read_but_its_queue_is_not_usable(server):
    server.client.config_set("maxmemory", 1)
    assert check_store(Settings(server.url)).durable
    with queue_client(Settings(server.url)) as queue, pytest.raises(Full):
        probes.check_queue(queue)


def test_a_queue_that_stops_being_usable_says_why(server, logged):
    with queue_client(under(server, ACL)) as queue:
        probes.check_queue(queue)
        server.client.execute_command("ACL", "SETUSER", "app", "-rpush")
        with pytest.raises(Unavailable):
            probes.check_queue(queue)
    assert logged() == "Cannot use Redis: NOPERM this user has no permissions to run rpush"


def test_a_reader_is_still_woken_when_the_channels_are_taken_away(server, connect, logged):
    store = connect(under(server, "~* +@all"))
    with store.pubsub.watch(keys.channel("game", "any")) as watch:
        for _ in range(3):
            woken(watch)
    assert "NOPERM" in logged()


def test_a_wrong_or_missing_password_is_named(server):
    url = under(server, ACL).redis_url
    assert "WRONGPASS" in refusal(Settings(url.replace("hunter2", "hunter22")))
    server.client.config_set("requirepass", "hunter2")
    assert "Check the user and password" in refusal(Settings(server.url))


def test_a_database_that_redis_does_not_have_is_named(redis_server):
    assert "a lower number" in refusal(Settings(f"{redis_server.url}?db=99"))


@pytest.mark.slow
def test_a_plain_url_to_a_cluster_is_told_the_right_form(shared_cluster):
    line = refusal(Settings(shared_cluster.nodes[0].url, shared_cluster.queue_url))
    assert "MOVED" in line and "redis+cluster://" in line
    line = refusal(Settings(shared_cluster.url, shared_cluster.nodes[0].url))
    assert "TRICKLOG_QUEUE_URL: CROSSSLOT" in line


@pytest.mark.slow
def test_a_cluster_of_one_node_needs_only_a_queue_elsewhere(server):
    with TcpRedis(*SAFE, "--cluster-enabled", "yes", "--cluster-port", free_port()) as node:
        node.ask("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        eventually(lambda: b"cluster_state:ok" in node.ask("CLUSTER", "INFO"), "the cluster")
        line = refusal(Settings(node.url))
        assert "CROSSSLOT" in line and "Set TRICKLOG_QUEUE_URL" in line
        assert check_store(Settings(node.url, server.url)).durable


@pytest.mark.slow
def test_a_cluster_or_sentinel_url_to_a_plain_redis_is_told_the_right_form(monkeypatch):
    monkeypatch.setattr("service.store.connection.topology.SOCKET_SECONDS", 1)
    with TcpRedis() as node:
        assert "not a cluster" in refusal(Settings(f"redis+cluster://{node.address}", node.url))
        assert "not a Sentinel" in refusal(Settings(f"redis+sentinel://{node.address}/games"))


def test_too_low_a_maxclients_is_a_warning_that_does_not_make_the_store_unsafe(server):
    server.client.config_set("maxclients", 60)
    found = check_store(Settings(server.url))
    (warning,) = found.warnings
    assert found.durable and "maxclients 60" in warning and "TRICKLOG_REDIS_CONNECTIONS" in warning
    assert check_store(replace(Settings(server.url), redis_connections=8)).warnings == []


@pytest.mark.parametrize(
    ("name", "value", "rules"),
    [
        ("appendonly", "no", ACL),
        ("appendfsync", "everysec", ACL),
        ("no-appendfsync-on-rewrite", "yes", ACL),
        ("maxmemory-policy", "volatile-lru", ACL),
        ("maxmemory-policy", "allkeys-lru", f"{ACL} -config|get"),
    ],
)
def test_a_setting_that_loses_data_stops_the_start_unless_that_is_accepted(server, name, value, rules):
    server.client.config_set(name, value)
    settings = under(server, rules)
    assert f"Redis has {name} {value}" in refusal(settings)
    assert not check_store(replace(settings, accept_data_loss=True)).durable
    assert not check_store(settings, serving=False).durable


def test_a_redis_whose_settings_cannot_be_read_starts_and_the_queues_need_keep_nothing(server, redis_server):
    assert check_store(Settings(server.url, redis_server.url)).durable
    server.client.config_set("appendonly", "no")
    assert "does not allow CONFIG" in check_store(under(server, f"{ACL} -config|get")).risks[0]


@pytest.mark.slow
def test_a_replica_makes_up_for_the_disk_even_while_it_is_away():
    with TcpRedis() as primary:
        with TcpRedis("--replicaof", HOST, primary.port):
            eventually(primary.is_followed, "the replica to catch up")
            found = check_store(Settings(primary.url))
            assert found.durable and found.replicated and "must not be started again" in found.advice[0]
        eventually(lambda: not primary.client.info()["connected_slaves"])
        assert check_store(Settings(primary.url)).risks == ["Only 0 of Redis's 1 replicas confirm writes."]
