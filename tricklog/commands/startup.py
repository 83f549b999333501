"""How a command that opens a store starts: its `--data-dir`, its checks and its first lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from service.json_logging import start_logging
from service.settings import Settings, SettingsError, misspelt
from tricklog.commands.open_store import OpenStore
from tricklog.supervisor.errors import StartError

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path, readable=False),
    default="./tricklog-data",
    show_default=True,
    metavar="DIR",
    help="Where the private Redis keeps its data. Not used if REDIS_URL is set.",
)


@contextmanager
def failing_in_one_line() -> Iterator[None]:
    """Turns a failure to start into its message and exit status 1. It also works as a decorator."""
    try:
        yield
    except (SettingsError, StartError) as error:
        raise click.ClickException(str(error)) from None


def check_webhook_transport(settings: Settings) -> None:
    """A fault in it would otherwise kill each lane as it starts, again and again."""
    if settings.webhook_url and settings.webhook_secret:
        from workers.jobs.webhook_client import WebhookClient

        WebhookClient(settings.webhook_url, settings.webhook_secret)


def announce(headline: str, store: OpenStore) -> None:
    """The first lines that a long-running command prints. What it says later goes to the log."""
    where = "every replica" if store.durability.replicated else "disk"
    safe = f"safe: a move is on {where} before it is answered"
    safety = safe if store.durability.durable else "NOT safe from a crash"
    click.echo(f"{headline}\nData: {click.format_filename(store.place)} ({safety})")
    click.echo(f"History: {_history(store)}")
    for warning in (*store.durability.warnings, *misspelt(store.env)):
        click.echo(f"Warning: {warning}", err=True)
    start_logging("supervisor", store.settings)


def _history(store: OpenStore) -> str:
    if store.database is None:
        return "no database, so ended games stay in Redis. Set TRICKLOG_DATABASE_URL for one."
    return "a temporary database" if store.settings.fake_store else click.format_filename(store.database)
