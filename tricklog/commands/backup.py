"""`tricklog backup`: save the players and games to a file."""

from contextlib import ExitStack
from pathlib import Path

import click

from service.admin.backup.save import save
from tricklog.commands.maintenance import counted, maintenance, replace_option, say, services_at
from tricklog.commands.open_database import DatabaseUnusable
from tricklog.commands.startup import data_dir_option


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@replace_option
@data_dir_option
def command(file: Path, replace: bool, data_dir: Path) -> None:
    """Save every player and game to FILE, even while serving.

    FILE holds hands and seeds, so only its owner can read it. An earlier FILE is replaced only if it
    is this store's backup, and the store has lost nothing that it holds.
    """
    if str(file) == "-":
        raise click.ClickException("A backup cannot go to standard output. Give the name of a file.")
    with maintenance(f"Cannot write {click.format_filename(file)}") as progress, ExitStack() as stack:
        try:
            services = stack.enter_context(services_at(data_dir))
        except DatabaseUnusable as error:
            say(str(error))
            services = stack.enter_context(services_at(data_dir, "rescue"))
            saved = save(services, file, say, progress, replace, whole=False)
        else:
            saved = save(services, file, say, progress, replace)
    if saved.moved_aside:
        say(f"Moved the earlier backup, which names no store, to {click.format_filename(saved.moved_aside)}")
    games, players = counted(saved.games, "game"), counted(saved.players, "player")
    say(f"Saved {games} and {players} to {click.format_filename(saved.path)}")
    if saved.path != file:
        unread = f"{saved.left_out:,}" if saved.left_out else "The database"
        raise click.ClickException(
            f"{unread} could not be read, so {click.format_filename(file)} was not written."
        )
