import gc
import shutil
import time
from contextlib import closing

import hypothesis
import pytest
from werkzeug.routing import Rule

from service.history import schema
from service.history.sqlite import checkpoint
from service.settings import Settings
from tricklog.wiring import services_for

pytest.register_assert_rewrite("tests.support")

from tests.support.api import OPERATOR_KEY, READER_KEY, Api, Client  # noqa: E402
from tests.support.postgres import PostgresServer  # noqa: E402
from tests.support.redis_server import RedisServer  # noqa: E402

# Properties are seeded, remember nothing between runs, and do not fail because the machine is busy.
hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    max_examples=50,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")

# At Python's own thresholds, the tests spend much of their time in collections that find nothing.
gc.set_threshold(10_000, 10, 30)


# Werkzeug compiles two URL builders for each route, which would be a third of the cost of each test's app.
_compile_builder, _builders = Rule._compile_builder, {}


def _compile_builder_once(rule, append_unknown):
    if (key := (rule.rule, repr(rule.defaults), append_unknown)) not in _builders:
        _builders[key] = _compile_builder(rule, append_unknown)
    return _builders[key]


Rule._compile_builder = _compile_builder_once


@pytest.fixture
def same_day():
    """The daily challenges change at midnight UTC, so their tests do not begin in a day's last minute."""
    if (left := -time.time() % 86_400) < 60:
        time.sleep(left)


@pytest.fixture(scope="session")
def _shared_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture
def redis_server(_shared_redis):
    """An empty, real Redis. A test that kills or reconfigures one starts a `RedisServer` of its own."""
    _shared_redis.client.flushall()
    return _shared_redis


@pytest.fixture(scope="session")
def shared_postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture
def new_database(request, tmp_path_factory):
    """Gives the URL of an empty database of the kind that is named."""

    def make(kind):
        if kind == "sqlite":
            return f"sqlite:///{tmp_path_factory.mktemp('database')}/history.sqlite"
        return request.getfixturevalue("shared_postgres").new_database()

    return make


@pytest.fixture(params=["sqlite", pytest.param("redis alone", marks=pytest.mark.redis_alone)])
def either_server():
    """For what is stored in another way with no database: a test that uses this runs both ways."""


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, new_database):
    """The contract suite: a test that takes this runs on both kinds."""
    return new_database(request.param)


@pytest.fixture(scope="session")
def _migrated_sqlite(tmp_path_factory):
    """A database that no store has taken. Copying it is quicker than migrating one for each test."""
    file = tmp_path_factory.mktemp("migrated") / "history.sqlite"
    with RedisServer() as server:
        settings = Settings(redis_url=server.url, database_url=f"sqlite:///{file}")
        with closing(services_for(settings)) as services:
            schema.prepare(services.history, services.store.handover, to_write=True, may_make=True)
    checkpoint(file)
    return file


@pytest.fixture
def api_with(request, redis_server, _migrated_sqlite, tmp_path_factory):
    """Makes an `Api` with the settings given. Several share the stores, as web processes do.

    It has SQLite, as `./run` does, unless the test uses `database_url`. A `redis_alone` test has no database.
    """
    made, url, migrated = [], None, None
    if "database_url" in request.fixturenames:
        url = request.getfixturevalue("database_url")
    elif not request.node.get_closest_marker("redis_alone"):
        url = migrated = f"sqlite:///{shutil.copy(_migrated_sqlite, tmp_path_factory.mktemp('database'))}"

    def make(**settings):
        settings = {"database_url": url} | settings
        with pytest.MonkeyPatch.context() as patch:
            if not made and migrated == settings["database_url"]:  # It is as `prepare` left it.
                patch.setattr(schema, "prepare", lambda *_: False)
            made.append(Api(redis_server.url, **settings))
        return made[-1]

    yield make
    for api in made:
        api.close()


@pytest.fixture
def api(api_with):
    return api_with()


@pytest.fixture
def ann(api):
    return api.sign_up("Ann")


@pytest.fixture
def ben(api):
    return api.sign_up("Ben")


@pytest.fixture
def cat(api):
    return api.sign_up("Cat")


@pytest.fixture
def operator(api):
    """Where `api` has been given the operator's key."""
    return Client(api.http, OPERATOR_KEY)


@pytest.fixture
def reader(api):
    """Where `api` has been given the reader's key."""
    return Client(api.http, READER_KEY)
