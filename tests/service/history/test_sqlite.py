"""No write of ours can meet a checkpoint of ours, which before SQLite 3.51.3 could lose commits."""

import fcntl

import pytest
from sqlalchemy import event

from service.history.database import DatabaseDown
from tests.service.history.endings import on_one_database, sql

pytestmark = on_one_database


@pytest.fixture
def log(api):
    api.services.history.head()  # The log is there while any connection is.
    with open(f"{api.services.history.database.file}-wal", "rb") as file:
        yield file


def test_a_writer_holds_the_lock_through_its_commit_which_makes_the_checkpoint(api, log):
    held = []

    @event.listens_for(api.services.history.database._engine, "commit")
    def try_it(_):
        with pytest.raises(BlockingIOError):
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        held.append(True)

    sql(api, "UPDATE feed SET epoch = 'new'")
    assert held
    fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)


def test_nothing_is_written_while_another_may_be_making_a_checkpoint(api, log, monkeypatch):
    monkeypatch.setattr("service.history.sqlite.LOCK_SECONDS", 0.05)
    before = api.services.history.head()
    fcntl.flock(log, fcntl.LOCK_EX)
    with pytest.raises(DatabaseDown):
        sql(api, "UPDATE feed SET epoch = 'new'")
    assert api.services.history.head() == before
    fcntl.flock(log, fcntl.LOCK_UN)
    sql(api, "UPDATE feed SET epoch = 'new'")
