"""What is particular to PostgreSQL. Under gevent, psycopg lets other requests in while it waits."""

from contextlib import suppress
from typing import Any

import psycopg
from sqlalchemy import URL, Engine, create_engine, event

ANSWER_SECONDS = 3.0
_CANCEL_SECONDS = 0.5
_LOCK_WAIT = "2s"
# A process that freezes or vanishes while it holds the feed's lock must not keep it from the others.
_IDLE_IN_TRANSACTION = "15s"


def postgresql_engine(url: URL, patient: bool, **options: Any) -> Engine:
    """Unless `patient`, a statement that gets no answer in time fails, and its connection is closed."""
    engine = create_engine(url.set(drivername="postgresql+psycopg"), **options)

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, arguments: Any, parameters: dict[str, Any]) -> Any:
        defaults: dict[str, Any] = {
            "connect_timeout": int(ANSWER_SECONDS),
            "application_name": "tricklog",
            "client_encoding": "utf8",
            "target_session_attrs": "read-write",
            # psycopg would prepare statements, which a pooler in transaction mode cannot follow.
            "prepare_threshold": None,
        }
        return (psycopg.Connection if patient else _Impatient).connect(*arguments, **defaults | parameters)

    @event.listens_for(engine, "handle_error")
    def leave_a_demoted_server(context: Any) -> None:
        context.is_disconnect |= isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction)

    return engine


def hosts_in(authority: str) -> dict[str, str]:
    """libpq's `host:port,host:port` as the options that SQLAlchemy takes. Raises `ValueError`."""
    try:
        found = psycopg.conninfo.conninfo_to_dict(f"postgresql://{authority}")
    except psycopg.ProgrammingError as error:
        raise ValueError from error
    hosts = str(found.get("host", ""))
    ports = str(found.get("port", "," * hosts.count(","))).split(",")
    return {"host": hosts, "port": ",".join(str(int(port or 5432)) for port in ports)}


def write_settings(patient: bool) -> str:
    """For a transaction that writes. Redis drops a game once it commits, so that must mean it is on disk."""
    return (
        f"SELECT set_config('idle_in_transaction_session_timeout', '{_IDLE_IN_TRANSACTION}', true), "
        f"set_config('lock_timeout', '{0 if patient else _LOCK_WAIT}', true), "
        "CASE current_setting('synchronous_commit') "
        "WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END"
    )


class _Impatient(psycopg.Connection[Any]):
    """`statement_timeout` is kept by the server, so it is no help when the server is frozen."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.errors._WaitTimeout:
            # A backend that is waiting for a lock does not notice that its client has gone.
            with suppress(psycopg.Error):
                self.cancel_safe(timeout=_CANCEL_SECONDS)
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer in {ANSWER_SECONDS:g} seconds") from None
