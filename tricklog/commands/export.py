"""`tricklog export`: write the ended games to a file, for a warehouse."""

from pathlib import Path

import click

from service.admin.export import export
from tricklog.commands.maintenance import counted, maintenance, replace_option, say, services_at
from tricklog.commands.startup import data_dir_option


@click.command("export")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--after",
    type=click.IntRange(0, 10**15),
    default=0,
    metavar="N",
    help="Begin past this number in the feed.",
)
@click.option("--epoch", help="Refuse if the feed has been restored since the export that printed this.")
@replace_option
@data_dir_option
def command(file: Path, after: int, epoch: str | None, replace: bool, data_dir: Path) -> None:
    """Write each ended game's log and result to FILE, even while serving.

    FILE is JSON Lines in the order of the feed, and is gzipped if its name ends in .gz.
    It needs only the database: if Redis has been lost, the logs have no names.
    """
    if str(file) == "-":
        raise click.ClickException("An export cannot go to standard output. Give the name of a file.")
    with (
        maintenance(f"Cannot write {click.format_filename(file)}") as progress,
        services_at(data_dir, "export") as services,
    ):
        done = export(services, file, after, epoch, progress, replace)
        behind = services.recording.is_behind()
        nameless = done.lines and not services.store.handover.database_id()
    say(f"Exported {counted(done.lines, 'result')} to {click.format_filename(file)}")
    if done.deleted:
        say(f"Left out {counted(done.deleted, 'result')} whose log has been deleted")
    for variant, results in done.not_installed.items():
        say(f"Left out {counted(results, 'result')} of {variant}, which is not installed")
    say(f"To go on from here, name a new file and use --after {done.last_number} --epoch {done.epoch}")
    if nameless:
        click.echo("Warning: this database's Redis was not found, so the logs have no names.", err=True)
    if behind:
        click.echo(
            "Warning: some ended games are not in the feed yet. Run a worker to record them.", err=True
        )
