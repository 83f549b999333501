"""The `tricklog` command."""

from importlib import import_module
from importlib.util import find_spec

import click

from tricklog.installed_games import load_installed_games

COMMANDS = ("serve", "worker", "replay", "arena", "test-game", "backup", "restore", "check", "export")
_RUN_ANYWHERE = ("replay", "arena", "test-game")


class _LazyGroup(click.Group):
    """Imports only the subcommand that is run, so that `replay` loads neither Flask nor a bot."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if cmd_name not in _RUN_ANYWHERE and not find_spec("fcntl"):
            return _needing_unix(cmd_name)
        load_installed_games()
        command: click.Command = import_module(f"tricklog.commands.{cmd_name.replace('-', '_')}").command
        return command


def _needing_unix(name: str) -> click.Command:
    """Stands in, whatever the arguments, for a command whose module Windows cannot even import."""

    def refuse() -> None:
        raise click.ClickException(
            f"tricklog {name} needs Linux or macOS. On Windows, run it in WSL or Docker."
        )

    anything = {"ignore_unknown_options": True, "allow_extra_args": True}
    return click.Command(name, anything, refuse, help="Needs Linux or macOS, or WSL or Docker on Windows.")


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tricklog")
def main() -> None:
    """An event-sourced backend for Spades, Hearts, Black Maria, Dirty Lady, Oh Hell, Whist and Euchre."""
