"""`tricklog serve`: everything on one machine."""

import os
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from service.settings import Settings
from tricklog.commands.open_store import OpenStore, open_store
from tricklog.commands.startup import announce, check_jobs, data_dir_option, failing_in_one_line
from tricklog.installed_bots import load_installed_bots
from tricklog.local_redis.data_folder import DataFolder
from tricklog.supervisor.child import Child, python_module
from tricklog.supervisor.errors import StartError
from tricklog.supervisor.lane import worker_children
from tricklog.supervisor.scratch import scratch_folder
from tricklog.supervisor.supervision import on_stop_signals, supervising
from tricklog.webserver.listener import answers, listen, url_of
from tricklog.webserver.open_files import raise_open_files_limit

# Beside its streams, a web process has moves in hand and idle connections that are kept alive.
_OTHER_CONNECTIONS = 8000
_OTHER_FILES = 200


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@data_dir_option
@click.option(
    "--web", type=click.IntRange(1, 256), default=1, show_default=True, metavar="N", help="Web processes."
)
@click.option(
    "--workers",
    type=click.IntRange(0, 256),
    default=1,
    show_default=True,
    metavar="N",
    help="Workers, for bots, clocks and replays. 0 serves the API alone.",
)
@click.option("--in-memory", is_flag=True, help="A throwaway server, which needs no Redis and keeps nothing.")
@failing_in_one_line()
def command(host: str, port: int, data_dir: Path, web: int, workers: int, in_memory: bool) -> None:
    """Run the API, its workers and, unless REDIS_URL is set, a private Redis."""
    on_stop_signals(sys.exit)
    settings = Settings.from_env(os.environ)
    if in_memory and (settings.redis_url or settings.queue_url or settings.database_url):
        raise StartError(
            "--in-memory keeps nothing, so it takes no REDIS_URL, TRICKLOG_QUEUE_URL or "
            "TRICKLOG_DATABASE_URL. Unset them, or leave it out."
        )
    load_installed_bots()
    if workers:
        check_jobs(settings)
    open_files = raise_open_files_limit()
    # Everything stops in the opposite order, so Redis outlasts all that write to it.
    with ExitStack() as stack:
        if not (settings.redis_url or in_memory):
            folder = DataFolder(data_dir)
            stack.enter_context(folder.as_only_server())
            # Redis would start, and die at the first move.
            if lack := folder.lack_of_space():
                raise StartError(lack)
        listener = stack.enter_context(listen(host, port))
        store = stack.enter_context(open_store(None if in_memory else data_dir, working=workers > 0))
        metrics = stack.enter_context(scratch_folder())
        drain, drain_switch = map(stack.enter_context, socket.socketpair())
        supervisor = stack.enter_context(supervising(metrics))
        # While the children finish, a new caller is refused, not left waiting for nobody.
        stack.callback(listener.close)

        streams = store.settings.max_streams
        connections = min(streams + _OTHER_CONNECTIONS, max(open_files - _OTHER_FILES, open_files // 2))
        supervisor.start([_gunicorn(listener, drain, web, connections, store, metrics)])
        if not supervisor.wait_until(lambda: answers(listener)):
            return
        announce(f"tricklog is at {url_of(listener)}", store)
        if connections <= streams:
            click.echo(
                f"Warning: with a limit of {open_files} open files, {streams} streams would leave no room "
                "for moves. Raise the limit (ulimit -Hn), or lower TRICKLOG_MAX_STREAMS.",
                err=True,
            )
        supervisor.start(worker_children(workers, store.env))
        supervisor.run()
        supervisor.drain(store.settings.drain_seconds, drain_switch.close)


def _gunicorn(
    listener: socket.socket,
    drain: socket.socket,
    processes: int,
    connections: int,
    store: OpenStore,
    metrics: Path,
) -> Child:
    inherits = (listener.fileno(), drain.fileno())
    arguments = (*inherits, processes, connections)
    return Child(
        "The web server",
        python_module("tricklog.webserver.app", *map(str, arguments)),
        store.env | {"PROMETHEUS_MULTIPROC_DIR": str(metrics)},
        inherits=inherits,
    )
