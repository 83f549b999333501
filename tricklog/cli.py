"""The `tricklog` command."""

from importlib import import_module

import click

COMMANDS = ("serve", "worker", "replay", "arena", "backup", "restore", "check")


class _LazyGroup(click.Group):
    """Imports only the subcommand that is run, so that `replay` loads neither Flask nor a bot."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"tricklog.commands.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tricklog")
def main() -> None:
    """An event-sourced backend for Spades, Black Maria, Dirty Lady and Hearts."""
