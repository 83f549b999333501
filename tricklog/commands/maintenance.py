"""What `backup`, `restore`, `check` and `export` share: their store, progress bar and way of failing."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from rich import progress as bars
from rich.console import Console

from domain.refusals import Refusal
from service.admin.backup.records import BackupError
from service.admin.progress import Progress, unwatched
from service.app.services import Services
from service.settings import Settings
from service.store.errors import Unavailable
from tricklog.commands.open_database import Purpose
from tricklog.commands.open_store import open_store
from tricklog.commands.startup import failing_in_one_line
from tricklog.local_redis.data_folder import DataFolder
from tricklog.supervisor.supervision import on_stop_signals
from tricklog.wiring import services_for

replace_option = click.option("--replace", is_flag=True, help="Write over FILE, whatever it holds.")


@contextmanager
def maintenance(file_trouble: str = "") -> Iterator[Progress]:
    """Around a whole command. `file_trouble` begins the message for a file that cannot be used."""
    # As Ctrl-C does, so that a half-written file is removed.
    on_stop_signals(lambda: signal.default_int_handler(signal.SIGINT, None))
    try:
        with failing_in_one_line(), _progress_bar() as progress:
            yield progress
    except (BackupError, Refusal, Unavailable) as error:
        raise click.ClickException(f"{error} {getattr(error, 'reason', '')}".strip()) from None
    except OSError as error:
        cause = f"{file_trouble}: {error.strerror}." if error.strerror and file_trouble else str(error)
        raise click.ClickException(cause) from None


@contextmanager
def services_at(data_dir: Path, purpose: Purpose = "inspect") -> Iterator[Services]:
    given, folder = Settings.from_env(os.environ), DataFolder(data_dir)
    found = purpose == "restore" or given.redis_url or folder.holds_data
    # Otherwise a mistyped folder would be made, and found to be empty and sound.
    if not (found or (purpose == "export" and given.database_url)):
        raise click.ClickException(
            f"There is no data in {folder.path}. Give the right --data-dir, or set REDIS_URL."
        )
    with (
        open_store(data_dir if found else None, purpose) as store,
        closing(services_for(store.settings, patient=True)) as services,
    ):
        yield services


def say(line: str) -> None:
    """A sentence on standard output, above the bar if there is one."""
    print(f"{line.removesuffix('.')}.", flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    columns = bars.TextColumn("{task.description}"), bars.BarColumn(), bars.TaskProgressColumn()
    with bars.Progress(
        *columns,
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        tasks: dict[str, bars.TaskID] = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                while tasks:
                    bar.remove_task(tasks.popitem()[1])
                tasks[stage] = bar.add_task(stage, total=total)
            bar.update(tasks[stage], completed=done)

        yield show
