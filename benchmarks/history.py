"""What history costs, on SQLite and PostgreSQL. Run `python -m benchmarks.history [CASE ...]`."""

import os
import random
import secrets
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from statistics import median
from unittest.mock import patch

from sqlalchemy import event, text

from benchmarks.cases import run_cases
from benchmarks.rig import cpu_seconds
from domain.creation import Plan
from domain.events import Occupant
from domain.evolve import fold
from domain.frozen import replace
from domain.turns import legal
from domain.visibility import Viewer
from service.history.database import Database
from service.store import keys
from service.store.admin.bulk import Bulk
from service.store.connection.pool import Pool
from service.store.games.codec import Entry
from service.store.games.idempotency import IdempotencyKey
from service.store.games.snapshots import StoredGame
from tests.support.api import OPERATOR_KEY, Api, Client, a_legal_move, ok
from tests.support.postgres import PostgresServer
from tests.support.rated_results import append_results, rated_result
from tests.support.redis_server import SAFE, RedisServer
from tests.support.serving import Running, eventually, processes
from tests.support.tables import Table, random_move
from workers.jobs.kinds import RESULTS

KINDS = ("sqlite", "postgresql")
TEN_DEALS = {"deals": 10, "target": 2000}


@contextmanager
def deployment(kind):
    """The API in this process, on a Redis and a database that both sync to disk. `kind` may be None."""
    with ExitStack() as stack:
        redis, url = stack.enter_context(RedisServer(*SAFE)), None
        parents = [redis.process.pid]
        if kind == "sqlite":
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/history.sqlite"
        elif kind:
            postgres = stack.enter_context(PostgresServer(fsync="on", shared_buffers="128MB"))
            url = postgres.new_database()
            parents.append(postgres.process.pid)
        settings = {"database_url": url, "operator_key": OPERATOR_KEY, "archive_after_seconds": 0}
        api = stack.enter_context(closing(Api(redis.url, **settings)))
        api.redis = redis
        api.pids = lambda: [
            os.getpid(),
            *(p for p, (parent, _) in processes().items() if {p, parent} & {*parents}),
        ]
        yield api


@cache
def ten_deals(number):
    """A log as four people write it: each move has its own commit id, some seconds after the last."""
    table, rng = Table(options=TEN_DEALS, seed=secrets.token_hex(32)), random.Random(number)
    while not table.game.ended:
        table.now += rng.randrange(7000)
        table.move_at_random(rng)
    commits = {recorded.at: secrets.token_hex(4) for recorded in table.log}
    log = [Entry(r.seq, r.at, r.event, commits[r.at]) for r in table.log]
    return log, fold(log)


def ended_games(api, count, player_ids, moves_with_keys=0):
    """Their ids. They are in Redis, as they would be just after their last move."""
    api.redis.client.config_set("appendfsync", "no")
    ids = [keys.new_id() for _ in range(count)]
    for number, game_id in enumerate(ids):
        (first, *rest), game = ten_deals(number % 20)
        seated = random.sample(player_ids, 4)
        who = {"creator_id": seated[0], "seats": tuple(Occupant("human", id_) for id_ in seated)}
        seats = tuple(replace(seat, player_id=id_) for seat, id_ in zip(game.seats, seated, strict=True))
        stored = StoredGame(
            game_id, rest[-1].commit, replace(game, created=replace(game.created, **who), seats=seats)
        )
        Bulk(api.store).put_stream(
            game_id, [replace(first, event=replace(first.event, **who)), *rest], stored
        )
        keys_used = [IdempotencyKey(keys.new_id(), keys.new_id()) for _ in range(moves_with_keys)]
        if records := {key.field: key.compact_record(1, stored.commit) for key in keys_used}:
            api.redis.client.hset(keys.retries(game_id), mapping=records)
    api.redis.client.config_set("appendfsync", "always")
    return ids


def hand_over(api, ids):
    for start in range(0, len(ids), RESULTS.batch):
        assert api.services.recording.hand_over(ids[start : start + RESULTS.batch]) == []


def memory():
    print("Redis bytes for each ended 10-deal game of four players, played with idempotency keys")
    for kind in (None, "sqlite"):
        with deployment(kind) as api:
            api.redis.client.config_set("appendfsync", "no")
            client, games, ids = api.redis.client, api.services.games, [api.sign_up().id for _ in range(4)]

            def used(client=client):
                return sum(client.memory_usage(key, samples=0) for key in client.scan_iter())

            before = used()
            for _ in range(10):
                plan = Plan("spades", ids[0], tuple(Occupant("human", id_) for id_ in ids), TEN_DEALS)
                game_id = api.services.tables.create(
                    plan, IdempotencyKey(keys.new_id(), keys.new_id())
                ).game_id
                while not (stored := api.store.games.load(game_id)).game.ended:
                    seat, key = stored.game.to_move[0], IdempotencyKey(keys.new_id(), keys.new_id(), game_id)
                    games.move(
                        stored, Viewer(ids[seat]), random_move(legal(stored.game, seat), random), None, key
                    )
            print(
                f"  {'a database' if kind else 'no database':<12} at its end {(used() - before) / 10:>9,.0f}",
                end="",
            )
            if kind:
                api.hand_over()
                print(f", archived {(used() - before) / 10:,.0f}", end="")
            print()


def move():
    print("A move: round trips to Redis, SQL statements, and CPU against no database")
    with deployment(None) as without, deployment("sqlite") as with_one:
        statements, costs, trips = [], {without: [], with_one: []}, {without: [], with_one: []}
        event.listen(
            with_one.services.history.database._engine,
            "before_cursor_execute",
            lambda *_: statements.append(1),
        )
        tables = {}
        for api in costs:
            players = [api.sign_up() for _ in range(4)]
            game = players[0].create(seats="me open open open", options=TEN_DEALS)
            tables[api] = players, [player.join(game) for player in players][-1]
        for _ in range(500):
            for api, (players, view) in tables.items():
                player = players[view["to_move"][0]]
                chosen, start = a_legal_move(player.view(view)), time.process_time()
                with patch.object(Pool, "send", autospec=True, side_effect=Pool.send) as send:
                    tables[api] = players, ok(player.move(view, chosen, key=keys.new_id()))
                costs[api].append(time.process_time() - start)
                trips[api].append(send.call_count)
        ratio = median(b / a for a, b in zip(*costs.values(), strict=True))
        with_trips, without_trips = median(trips[with_one]), median(trips[without])
        print(f"  {with_trips:g} against {without_trips:g} trips, {len(statements)} statements, {ratio:.2f}")


def database_bytes(api):
    """Its size on disk, with indexes and empty space, but without the idempotency keys."""
    with api.services.history.database.transaction("read") as db:
        if db.dialect.name == "sqlite":
            return db.exec_driver_sql(
                "SELECT sum(pgsize) FROM dbstat WHERE name NOT LIKE '%idempotency%'"
            ).scalar()
        return db.exec_driver_sql(
            "SELECT pg_database_size(current_database()) - pg_total_relation_size('idempotency_keys')"
        ).scalar()


def recording(count=1500):
    print("A worker records 10-deal games and drops them from Redis, with every process on one core")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    for kind in KINDS:
        with deployment(kind) as api, tempfile.TemporaryDirectory() as folder:
            ids = ended_games(api, count + 64, [api.sign_up().id for _ in range(200)], 560)
            hand_over(api, ids[:64])
            env = {"REDIS_URL": api.redis.url, "TRICKLOG_DATABASE_URL": api.settings.database_url}
            with Running(folder, "worker", "--lane", "turns", env=env) as worker:
                eventually(api.store.heartbeats.count)
                size, pids = database_bytes(api), [worker.process.pid, *api.pids()[1:]]
                cpu, start = cpu_seconds(pids), time.perf_counter()
                due = [keys.due("results", keys.partition_of(game_id)) for game_id in ids[64:]]
                api.store.client.gather(
                    [("ZADD", key, 0, id_) for key, id_ in zip(due, ids[64:], strict=True)]
                )
                api.store.client.gather([("PUBLISH", key, "") for key in set(due)])
                eventually(lambda client=api.redis.client, due=due: not client.exists(*set(due)), seconds=600)
                seconds, cpu = time.perf_counter() - start, cpu_seconds(pids) - cpu
            assert api.services.history.head()[1] == len(ids)
            print(
                f"  {kind:<12}{count / seconds:>5.0f} a second, {count / cpu:.0f} by CPU time; "
                f"{(database_bytes(api) - size) / count:,.0f} bytes each"
            )
    os.sched_setaffinity(0, cores)


def seed(api, count):
    """Add `count` copies of one result, each with an id, a short log and a player of its own."""
    stranger = api.sign_up()
    ok(stranger.delete(f"/v1/games/{stranger.create()['id']}"), 204)
    api.hand_over()
    original = api.services.history.head()[1]
    with closing(Database(api.settings.database_url, patient=True)) as database:
        # SQLite slows down as one transaction's write-ahead log grows.
        for done in range(0, count, 20_000):
            with database.transaction("write") as db:
                add_copies(db, original, range(done + 1, min(done + 20_000, count) + 1), 2**32 // (count + 1))
        with database.transaction("write") as db:
            db.exec_driver_sql("ANALYZE")


def add_copies(db, original, copies, spacing):
    """Their ids are spread over the whole range, but rise, since inserting in random order takes long."""
    game_id = f"printf('%08x', i * {spacing}) || lower(hex(randomblob(8)))"
    if db.dialect.name != "sqlite":
        game_id = f"lpad(to_hex(i::bigint * {spacing}), 8, '0') || left(md5(random()::text), 16)"
    new, last = f"number >= {original + copies[0]}", original + copies[-1]
    for statement in (
        f"""WITH RECURSIVE n(i) AS (SELECT {copies[0]} UNION ALL SELECT i + 1 FROM n WHERE i < {copies[-1]})
        INSERT INTO results SELECT number + i, {game_id}, commit_id, voided, variant, status, ended_at, result
        FROM n, results WHERE number = {original}""",
        f"""INSERT INTO games SELECT r.game_id, g.commit_id, g.version, g.ended_at, g.log
        FROM results r, games g
        WHERE r.{new} AND g.game_id = (SELECT game_id FROM results WHERE number = {original})""",
        f"""INSERT INTO player_games SELECT game_id, ended_at, game_id, variant, status
        FROM results WHERE {new}""",
        f"UPDATE feed SET last_number = {last}",
        f"UPDATE projections SET position = {last}",
    ):
        db.exec_driver_sql(statement)


def scale(many=1_000_000, few=1000, real=100):
    print(f"{'Milliseconds for a request':<34}{few:>8,}{many:>11,}   ratio")
    for kind in KINDS:
        with deployment(kind) as small, deployment(kind) as large:
            requests = {}
            for api, size in ((small, few), (large, many)):
                seed(api, size - real - 1)
                players, operator = [api.sign_up() for _ in range(4)], Client(api.http, OPERATOR_KEY)
                hand_over(api, ids := ended_games(api, real, [player.id for player in players]))
                requests[api] = {
                    "a page of the feed": lambda o=operator, n=size: o.get(
                        "/v1/results", after=random.randrange(n - 50)
                    ),
                    "a player's list": lambda p=players: random.choice(p).get("/v1/games"),
                    "an archived view": lambda p=players, i=ids: random.choice(p).get(
                        f"/v1/games/{random.choice(i)}"
                    ),
                }
            for name in requests[small]:
                rounds = [[seconds_for(requests[api][name]) for api in requests] for _ in range(200)]
                a, b = (1000 * median(times) for times in zip(*rounds, strict=True))
                print(f"  {kind:<12}{name:<20}{a:>8.2f}{b:>11.2f}{median(y / x for x, y in rounds):>8.2f}")


def void(few=150, many=1500):
    print(f"Bytes of PostgreSQL's log to void an early rated game of four players, of {few} and of {many}")
    with deployment("postgresql") as api:
        history, written = api.services.history, []

        def log_position():
            query = text("SELECT pg_current_wal_insert_lsn() - '0/0'")
            return int(history.database.read(lambda db: db.scalar(query)))

        def bytes_for(game_id):
            before = log_position()
            history.void(game_id, history.head())
            return log_position() - before

        for count in (few, many):
            players = [keys.new_id() for _ in range(4)]
            results = [rated_result("spades", players, (n % 3, 1)) for n in range(count)]
            written.append(median(map(bytes_for, append_results(history, results)[:9])))
        print(f"  {written[0]:,} and {written[1]:,}: {written[1] / written[0]:.2f}")


def seconds_for(request):
    start = time.perf_counter()
    response = request()
    seconds = time.perf_counter() - start
    ok(response)
    return seconds


if __name__ == "__main__":
    run_cases(__doc__, memory, move, recording, scale, void)
