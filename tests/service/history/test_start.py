"""A process starts only with its store's own database, and any number may start at once."""

import re
import subprocess
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from service.history import tables
from service.history.schema import VERSION_TABLE
from service.settings import Settings, SettingsError
from tests.service.api.scenes import at_once
from tests.service.history.endings import sql
from tests.support.api import ok
from tests.support.redis_server import RedisServer
from tests.support.serving import TRICKLOG, environment
from tricklog.commands.open_database import prepare_database


def refusal(settings):
    with pytest.raises(SettingsError) as caught:
        prepare_database(settings)
    assert "\n" not in str(caught.value) and "hunter2" not in str(caught.value)
    return str(caught.value)


def test_the_migrations_make_the_tables_that_the_code_declares(api):
    options = {"include_name": lambda name, kind, _: kind != "table" or name in tables.metadata.tables}
    differences = api.services.history.database.read(
        lambda db: compare_metadata(MigrationContext.configure(db, opts=options), tables.metadata)
    )
    assert differences == []


@pytest.mark.slow
def test_processes_that_start_at_once_all_succeed(redis_server, database_url):
    env = environment({"REDIS_URL": redis_server.url, "TRICKLOG_DATABASE_URL": database_url})
    runs = at_once(
        *[lambda: subprocess.run([*TRICKLOG, "check"], env=env, capture_output=True, text=True)] * 4
    )
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 4


def test_a_start_that_was_cut_short_is_taken_up(api_with, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("service.store.games.handover.Handover.adopt", lambda *_: 1 / 0)
        api_with()
    assert ok(api_with().get("/readyz"))["database"] == "ok"


def test_a_store_with_a_database_takes_no_other(api, new_database, database_url):
    other = new_database(database_url.partition(":")[0])
    assert "Set TRICKLOG_DATABASE_URL" in refusal(replace(api.settings, database_url=None))
    assert re.search("is (missing|empty)", refusal(replace(api.settings, database_url=other)))
    with RedisServer() as stranger:
        assert "belongs to another store" in refusal(replace(api.settings, redis_url=stranger.url))
        prepare_database(Settings(stranger.url, database_url=other))
    assert "another store's" in refusal(replace(api.settings, database_url=other))
    assert prepare_database(api.settings)


def test_a_database_from_a_newer_release_or_another_program_is_refused(api, redis_server):
    sql(api, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    assert "newer tricklog" in refusal(api.settings)
    sql(api, f"DROP TABLE {VERSION_TABLE}")
    redis_server.client.flushall()
    assert "another program's" in refusal(api.settings)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://ann:hunter2@db/games", "expected postgresql://"),
        ("hunter2", "expected postgresql://"),
        ("sqlite://", "expected postgresql://"),
        ("sqlite:///:memory:", "expected postgresql://"),
        ("postgresql://ann:a@hunter2@db/games", "%40"),
        ("postgresql://ann:hunter2@db:port/games", "expected postgresql://"),
        ("postgresql://ann:hunter2@/games?host={folder}", "No such file"),
        ("postgres://ann@/games?host={folder}&password=hunter2&colour=red", "colour"),
        ("sqlite:///{folder}/no/such/folder", "No such file"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
        ("sqlite:///{folder}", "unable to open"),
    ],
)
def test_a_wrong_url_is_refused_in_one_line_with_no_password(redis_server, tmp_path_factory, url, cause):
    folder = tmp_path_factory.mktemp("db")
    (folder / "notes.txt").write_text("Not a database, and to be left as it is. " * 20)
    assert cause in refusal(Settings(redis_server.url, database_url=url.format(folder=folder)))
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]


@pytest.mark.slow
def test_a_command_says_nothing_but_that_line(redis_server, tmp_path_factory):
    url = f"postgresql://ann:hunter2@/games?host={tmp_path_factory.mktemp('db')}"
    env = environment({"REDIS_URL": redis_server.url, "TRICKLOG_DATABASE_URL": url})
    run = subprocess.run([*TRICKLOG, "serve", "--port", "0"], env=env, capture_output=True, text=True)
    (line,) = (run.stdout + run.stderr).splitlines()
    assert run.returncode == 1 and line.startswith("Error: Cannot use the database") and "hunter2" not in line
