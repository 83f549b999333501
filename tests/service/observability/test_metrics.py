"""`/metrics` on a real server with two web processes."""

import os
import signal
from contextlib import ExitStack

import pytest

from tests.support.api import OPERATOR_KEY, READER_KEY, Client, ok, over_http, refused
from tests.support.redis_server import RedisServer
from tests.support.serving import Running, Server, eventually
from tests.support.web_processes import Scrape, connect, served_by, web_pids

BID = {"type": "bid", "bid": 3}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer() as redis:
        env = {"REDIS_URL": redis.url, "TRICKLOG_OPERATOR_KEY": OPERATOR_KEY}
        with Server(tmp_path_factory.mktemp("metrics"), "--web", 2, workers=0, env=env) as server:
            server.redis = redis
            yield server


@pytest.fixture
def each(server):
    """The operator, on a connection to each process."""
    pids = web_pids(server, 2)
    return {pid: Client(served_by(server, pid, pids).http, OPERATOR_KEY) for pid in pids}


@pytest.fixture
def ann(server):
    server.redis.client.flushall()
    return over_http(server.url).sign_up()


def on(operator, player):
    return Client(operator.http, player.token, player.id)


@pytest.mark.slow
def test_the_metrics_need_the_operators_key_if_there_is_one(server, ann):
    refused(over_http(server.url).get("/metrics"), 401, "unauthenticated")
    refused(ann.get("/metrics"), 403, "forbidden")
    proxied = Client(ann.http, OPERATOR_KEY, headers={"X-Forwarded-For": "8.8.8.8"})
    assert Scrape(proxied)("store_up") == 1


def test_a_readers_key_alone_is_the_key(api_with):
    api = api_with(operator_key=None, reader_key=READER_KEY)
    refused(api.get("/metrics"), 401, "unauthenticated")
    assert Scrape(Client(api.http, READER_KEY, headers={"X-Forwarded-For": "8.8.8.8"}))("store_up") == 1


def test_with_no_key_they_are_only_for_a_direct_caller_on_a_private_network(api_with):
    client = api_with(operator_key=None).app.test_client()

    def answer(peer, headers=None):
        """Nothing is sent anywhere: `peer` is only what the application is told."""
        return client.get("/metrics", headers=headers, environ_base={"REMOTE_ADDR": peer})

    for peer in ("127.0.0.1", "::1", "10.1.2.3", "::ffff:172.18.0.1", "fd00::1"):
        assert answer(peer).status_code == 200, peer
    public = [answer(peer) for peer in ("8.8.8.8", "::ffff:8.8.8.8", "2600::1", "")]
    proxied = [
        answer("127.0.0.1", {name: "10.0.0.1"}) for name in ("X-Forwarded-For", "Forwarded", "X-Real-IP")
    ]
    for refusal in public + proxied:
        assert refusal.status_code == 403 and "TRICKLOG_READER_KEY" in refusal.json["detail"]


@pytest.mark.slow
def test_either_process_shows_the_requests_latency_and_moves_of_both(each, ann):
    before = Scrape(next(iter(each.values())))
    for operator in each.values():
        player = on(operator, ann)
        game = player.create(setup={"dealer": 3})
        for _retried in range(2):
            ok(player.move(game, BID, key="once"))
        refused(player.move(game, BID), 409, "not_your_turn")

    for after in map(Scrape, each.values()):

        def rise(name, after=after, **labels):
            return after(name, **labels) - before(name, **labels)

        assert rise("requests_total", operation="makeMove", status="200") == 4
        assert rise("requests_total", operation="makeMove", status="409") == 2
        assert rise("player_moves_total") == 2
        assert rise("request_seconds_count", operation="makeMove") == 6
        assert rise("request_seconds_bucket", operation="makeMove", le="+Inf") == 6
        assert rise("request_seconds_sum", operation="makeMove") > 0


@pytest.mark.slow
def test_a_long_poll_is_counted_while_it_is_open_and_its_wait_is_not_latency(server, each, ann):
    operator, game = next(iter(each.values())), ann.create(setup={"dealer": 3})
    before = Scrape(operator)
    request = (
        f"GET /v1/games/{game['id']}/events?after={game['version']}&wait=30 HTTP/1.1\r\n"
        f"Host: x\r\nAuthorization: Bearer {ann.token}\r\n\r\n"
    )
    with connect(server, request) as poll:
        eventually(lambda: Scrape(operator)("open_streams", kind="poll") == 1)
        ok(ann.move(game, BID))
        assert poll.recv(12) == b"HTTP/1.1 200"
    after = Scrape(operator)
    assert after("open_streams") == 0
    for name, rise in (("requests_total", 1), ("request_seconds_count", 0)):
        assert after(name, operation="listEvents") - before(name, operation="listEvents") == rise


@pytest.mark.slow
def test_no_request_can_add_a_label(server, each, ann):
    operator = next(iter(each.values()))
    before = Scrape(operator)("requests_total", operation="other")
    ann.get("/made-up")
    ann.request("MADEUP", "/v1/games")
    ann.get("/v1/games/made-up")
    with connect(server, "GET /made up HTTP/1.1\r\n\r\n") as connection:
        connection.recv(12)
    assert Scrape(operator)("requests_total", operation="other") - before == 3
    assert not any("made" in str(sample.labels).lower() for sample in Scrape(operator).samples)


@pytest.mark.slow
def test_the_workers_figures_come_through_the_store(server, each, ann, tmp_path):
    operator = next(iter(each.values()))
    game = ann.create(seats="me random random normal", setup={"dealer": 0})
    ok(ann.post("/v1/replays", {"game_id": game["id"]}), 202)
    eventually(lambda: Scrape(operator)("overdue", kind="games") == 1)
    assert Scrape(operator)("workers") == 0

    # No lane takes replays, so that one stays in its queue.
    with Running(tmp_path, "worker", "--lane", "turns", env={"REDIS_URL": server.redis.url}):
        eventually(lambda: Scrape(operator)("bot_moves_total") == 3)
        eventually(lambda: Scrape(operator)("queue_depth", queue="replays") >= 1)
        eventually(lambda: Scrape(operator)("workers") == 1)
        assert ann.view(game)["legal"]["type"] == "bid"
        for shown in map(Scrape, each.values()):
            assert shown("bot_moves_total", by="bot", level="random") == 2
            assert shown("bot_wait_seconds_count", level="normal") == 1
            assert shown("bot_wait_seconds_bucket", le="+Inf") == 3
            # The first bot waited for a whole process to start.
            assert shown("bot_wait_seconds_bucket", le="0.025") < 3
            assert shown("bot_wait_seconds_sum") > 0.025


@pytest.mark.slow
def test_a_killed_process_takes_its_streams_with_it_but_not_its_counts(server, each, ann):
    (killed, doomed), (_, operator) = each.items()
    game, before = ann.create(), Scrape(operator)("requests_total", operation="listVariants")
    with ExitStack() as stack:
        for pid in (*each, killed):
            http = served_by(server, pid, each).http
            stack.enter_context(http.stream("GET", f"/v1/games/{game['id']}/stream", headers=ann.headers))
        ok(doomed.get("/v1/variants"))
        assert Scrape(operator)("open_streams", kind="stream") == 3

        os.kill(killed, signal.SIGKILL)
        eventually(lambda: Scrape(operator)("open_streams") == 1)
        pids = eventually(lambda: killed not in (pids := web_pids(server, 2)) and pids)
        (heir,) = set(pids) - set(each)
        newcomer = Client(served_by(server, heir, pids).http, OPERATOR_KEY)
        ok(newcomer.get("/v1/variants"))
        for shown in map(Scrape, (operator, newcomer)):
            assert shown("requests_total", operation="listVariants") - before == 2
        ok(ann.delete(f"/v1/games/{game['id']}"), 204)
        eventually(lambda: Scrape(operator)("open_streams") == 0)


@pytest.mark.slow
def test_the_metrics_are_served_while_the_store_is_down(server, each):
    server.redis.kill()
    try:
        shown = Scrape(next(iter(each.values())))
    finally:
        server.redis.start()
    assert [sample.value for sample in shown.samples if sample.name == "tricklog_store_up"] == [0]
    assert shown("requests_total") > 0
