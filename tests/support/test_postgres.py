"""A test of an outage proves nothing unless the outage is real."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.postgres import PostgresServer

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def postgres():
    with PostgresServer() as server:
        yield server


def test_a_kill_breaks_connections_and_keeps_what_was_committed(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TABLE scores AS SELECT 26 AS points")
        postgres.kill()
        with pytest.raises(psycopg.OperationalError):
            connection.execute("SELECT 1")
    postgres.start()
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT points FROM scores").fetchall() == [(26,)]
    with psycopg.connect(postgres.new_database()) as other, pytest.raises(psycopg.errors.UndefinedTable):
        other.execute("SELECT points FROM scores")


def test_a_frozen_server_answers_only_once_it_is_thawed(postgres):
    with psycopg.connect(postgres.new_database()) as connection, ThreadPoolExecutor() as threads:
        postgres.freeze()
        answer = threads.submit(lambda: connection.execute("SELECT 1").fetchone())
        try:
            with pytest.raises(TimeoutError):
                answer.result(0.3)
        finally:
            postgres.thaw()
        assert answer.result() == (1,)
