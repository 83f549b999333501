"""PostgreSQL as it behaves in a switchover, behind a lock, and beside other programs."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from service.history import postgresql
from service.history.database import CONNECTIONS, Database
from service.settings import Settings, SettingsError
from tests.service.api.scenes import at
from tests.service.history.endings import called_off, feed, sql, totals
from tests.support.api import ok, refused
from tests.support.redis_server import RedisServer
from tests.support.serving import eventually
from tricklog.commands.open_database import prepare_database

pytestmark = pytest.mark.slow


@pytest.fixture
def database_url(new_database):
    return new_database("postgresql")


@pytest.fixture
def admin(database_url):
    with psycopg.connect(database_url, autocommit=True) as connection:
        yield connection


def backends(admin):
    ours = "datname = current_database() AND application_name = 'tricklog'"
    return admin.execute(f"SELECT count(*) FROM pg_stat_activity WHERE {ours}").fetchone()[0]


def test_a_connection_to_a_server_that_has_become_read_only_is_given_up(api, ann, operator):
    database = api.services.history.database
    database.close()
    database.read(lambda db: db.exec_driver_sql("SET default_transaction_read_only = on"))
    called_off(ann)
    api.hand_over()
    assert len(feed(operator)) == 1


def test_a_read_only_database_is_not_ok(api, admin):
    admin.execute(f"ALTER DATABASE {admin.info.dbname} SET default_transaction_read_only = on")
    api.services.history.database.close()
    assert ok(api.get("/readyz"))["database"] == "down"


def test_requests_that_time_out_behind_a_lock_leave_no_backend(
    api, operator, admin, database_url, monkeypatch
):
    monkeypatch.setattr(postgresql, "ANSWER_SECONDS", 0.2)
    with psycopg.connect(database_url) as rival, ThreadPoolExecutor(CONNECTIONS) as pool:
        rival.execute("LOCK TABLE results")
        for answer in pool.map(operator.get, ["/v1/results"] * 3 * CONNECTIONS):
            refused(answer, 503, "unavailable")
        eventually(lambda: backends(admin) <= CONNECTIONS, "the backends to end", 20)


def test_a_lock_on_one_projection_holds_up_no_result(api, ann, operator, database_url, monkeypatch):
    monkeypatch.setattr(postgresql, "_LOCK_WAIT", "50ms")
    monkeypatch.setattr("service.history.history.RETRY_SECONDS", 0)
    with psycopg.connect(database_url) as warehouse:
        warehouse.execute("LOCK TABLE player_totals")
        called_off(ann)
        api.hand_over()
        assert len(feed(operator)) == 1
    api.hand_over()
    assert totals(api, ann)["games"] == 1


def test_a_schema_of_its_own_is_enough_whatever_public_holds(api_with, admin, database_url):
    admin.execute("CREATE TABLE ratings (stars int); INSERT INTO ratings VALUES (5); CREATE SCHEMA cards")
    with pytest.raises(SettingsError, match="another program's tables"):
        api_with()
    with pytest.raises(SettingsError, match="No schema in the search_path"):
        api_with(database_url=f"{database_url}&options=-csearch_path%3Dtypo")
    for _ in range(2):
        api = api_with(database_url=f"{database_url}&options=-csearch_path%3Dcards,public")
    called_off(ann := api.sign_up())
    api.hand_over()
    assert totals(api, ann)["games"] == 1
    assert sql(api, "SELECT * FROM public.ratings") == [(5,)]


def test_a_store_in_public_is_kept_apart_from_one_in_a_schema_and_found_behind_a_later_one(
    api, admin, database_url
):
    admin.execute("CREATE SCHEMA cards; CREATE SCHEMA tricklog")  # The user's own comes first in the path.
    with RedisServer() as other:
        prepare_database(
            Settings(other.url, database_url=f"{database_url}&options=-csearch_path%3Dcards,public")
        )
    prepare_database(api.settings)
    found = admin.execute(
        "SELECT schemaname FROM pg_tables WHERE tablename IN ('feed', 'ratings')"
    ).fetchall()
    assert sorted(found) == [("cards",), ("cards",), ("public",), ("public",)]


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf_8_is_refused_but_can_be_backed_up(api, admin, shared_postgres, encoding):
    url = shared_postgres.new_database(f"ENCODING {encoding} TEMPLATE template0")
    with RedisServer() as other:
        for purpose in ("serve", "restore", "inspect"):
            with pytest.raises(SettingsError, match=f"encoded in {encoding}.*--encoding UTF8"):
                prepare_database(Settings(other.url, database_url=url), purpose)
    # As if a release that did not look had made it.
    change = "UPDATE pg_database SET encoding = pg_char_to_encoding(%s) WHERE datname = current_database()"
    admin.execute(change, [encoding])
    with pytest.raises(SettingsError, match=encoding):
        prepare_database(api.settings)
    assert prepare_database(api.settings, "inspect")


@pytest.mark.parametrize(
    ("hosts", "host", "port"),
    [
        ("one:5433,two:5434", "one,two", "5433,5434"),
        ("one,two", "one,two", "5432,5432"),
        ("[::1]:5433,two", "::1,two", "5433,5432"),
    ],
)
def test_a_url_may_have_several_hosts_as_libpq_writes_them(hosts, host, port):
    database = Database(f"postgresql://ann:a,b%40c@{hosts}/games?sslmode=require")
    assert database.url.password == "a,b@c"
    assert dict(database.url.query) == {"host": host, "port": port, "sslmode": "require"}
    assert database.place == f"postgresql://{host}/games"


@pytest.mark.parametrize("metadata", [{"stake": "5\0"}, {"st\0ake": "5"}])
def test_a_nul_in_metadata_is_refused(ann, operator, metadata):
    plan = {"variant": "spades", "seats": [{"kind": "bot"}] * 4, "metadata": metadata}
    for answer in (
        operator.post("/v1/games", plan),
        operator.patch(f"/v1/players/{ann.id}", {"metadata": metadata}),
    ):
        assert "NUL" in refused(answer, 422, "invalid_request")["detail"]


def test_a_game_that_is_too_large_for_a_warehouses_index_holds_up_no_other(api, ann, operator, admin):
    admin.execute("CREATE INDEX theirs ON results ((result ->> 'metadata'))")
    notes = {str(number): secrets.token_hex(250) for number in range(16)}
    large = ok(
        operator.post("/v1/games", {"variant": "spades", "seats": [{"kind": "bot"}] * 4, "metadata": notes}),
        201,
    )
    ok(operator.delete(at(large)), 204)
    called_off(ann)
    assert (api.hand_over(), len(feed(operator))) == ([large["id"]], 1)


def test_a_view_that_keeps_a_projection_from_being_rebuilt_is_named(api, admin):
    admin.execute(
        "CREATE VIEW theirs AS SELECT games FROM player_totals; ALTER TABLE player_totals DROP lost"
    )
    with pytest.raises(SettingsError, match="view theirs depends"):
        prepare_database(api.settings)
