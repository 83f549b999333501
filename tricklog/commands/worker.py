"""`tricklog worker`: one more worker, on any machine."""

import os
import sys
from pathlib import Path

import click

from service.settings import Settings
from tricklog.commands.open_store import open_store
from tricklog.commands.startup import announce, check_jobs, data_dir_option, failing_in_one_line
from tricklog.installed_bots import load_installed_bots
from tricklog.supervisor.lane import worker_children
from tricklog.supervisor.supervision import on_stop_signals, supervising
from tricklog.wiring import run_lane
from workers.runtime.lanes import LANES, Lane


@click.command("worker")
@data_dir_option
@click.option(
    "--lane",
    type=click.Choice(LANES, case_sensitive=False),
    help="Run only this lane, in this process. Otherwise each lane gets a process of its own.",
)
@failing_in_one_line()
def command(data_dir: Path, lane: Lane | None) -> None:
    """Run one more worker, for bots, clocks and replays."""
    on_stop_signals(sys.exit)
    load_installed_bots()
    check_jobs(Settings.from_env(os.environ))
    with open_store(data_dir) as store:
        announce(f"tricklog is working on {lane or ', '.join(LANES)}", store)
        if lane:
            os.environ.update(store.env)
            run_lane(lane)
            return
        with supervising() as supervisor:
            supervisor.start(worker_children(1, store.env))
            supervisor.run()
