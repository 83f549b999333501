"""`tricklog restore`: load a backup into an empty store."""

from pathlib import Path

import click

from service.admin.backup.reader import open_backup
from service.admin.backup.records import PlayerRecord
from service.admin.backup.restore import restore
from service.features import FEATURES
from service.store.errors import Unavailable
from tricklog.commands.maintenance import counted, maintenance, say, services_at
from tricklog.commands.startup import data_dir_option


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@data_dir_option
def command(file: Path, data_dir: Path) -> None:
    """Load the backup FILE into an empty Redis.

    The database may be empty, or the store's own if only Redis was lost: it then keeps every result.
    The whole file is verified before anything is written. If a restore is interrupted, run it again.
    """
    with (
        maintenance(f"Cannot read {click.format_filename(file)}") as progress,
        open_backup(file, FEATURES, progress) as backup,
        services_at(data_dir, "restore") as services,
    ):
        try:
            restored = restore(services, backup, say)
        except Unavailable as error:
            raise click.ClickException(f"{error} The restore is not finished: run it again.") from None
    games, players = counted(restored.games, "game"), counted(backup.counts[PlayerRecord], "player")
    say(f"Restored {games} and {players}, as of {backup.header.taken_at}")
    if restored.later_results:
        say(f"Kept {counted(restored.later_results, 'later result')} that the database had")
    if restored.damaged:
        raise click.ClickException(f"{counted(restored.damaged, 'game')} cannot be played or read.")
