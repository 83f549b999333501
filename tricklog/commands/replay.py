"""`tricklog replay`: check and show logs, with no server."""

import codecs
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from domain.cards import SUIT_SIGNS
from domain.events import Recorded
from domain.evolve import fold
from domain.logs import Log, UnreadableLog
from domain.visibility import Json, Profile, frames
from tricklog.commands.log_file import Line, open_logs
from tricklog.commands.replay_many import Form, Replays, deals_in, progress_bar
from tricklog.transcript.findings import mistakes, score_sheet, verdict
from tricklog.transcript.layout import printable
from tricklog.transcript.story import heading, story
from tricklog.transcript.table import table
from tricklog.transcript.words import Cast
from workers.analysis.verdicts import judge

_BAR_STEPS = 1000
_SUIT_LETTERS = {ord(sign): letter for letter, sign in SUIT_SIGNS.items()}


class _Unreadable(click.ClickException):
    exit_code = 2


@click.command("replay")
@click.argument("file")
@click.option("--at", type=click.IntRange(min=1), metavar="N", help="Draw the table just after event N.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON; with --at, the frame too.")
@click.option("--analyse", "--analyze", is_flag=True, help="Find the moves that gave up the most points.")
@click.option("--pbn", is_flag=True, help="Print only the deals, one a line, in Portable Bridge Notation.")
@click.option("--decisions", is_flag=True, help="Print a line of JSON for each move, with its seat's view.")
@click.option("--line", type=click.IntRange(min=1), metavar="N", help="Of many games, take that on line N.")
def command(
    file: str, at: int | None, as_json: bool, analyse: bool, pbn: bool, decisions: bool, line: int | None
) -> None:
    """Check games' logs against the rules, and show them.

    FILE holds one game, as a tricklog/1 document, a bare list of events or JSON Lines; or a game on each
    line, as export and arena --save write them. It may be gzipped, and - is standard input.
    The exit status is 0 if every log is valid, 1 if one is not, and 2 if one cannot be read.
    """
    if pbn and (at or as_json or analyse):
        raise click.UsageError("--pbn prints only the deals, so it cannot go with --at, --json or --analyse.")
    if decisions and (at or analyse or pbn):
        raise click.UsageError(
            "--decisions prints only those, so it cannot go with --at, --analyse or --pbn."
        )
    name = "standard input" if file == "-" else printable(click.format_filename(file))
    form: Form = "decisions" if decisions else "pbn" if pbn else "json" if as_json else "words"
    try:
        with open_logs(file) as source:
            found = _on_line(source.read(), line) if line else source.read()
            if isinstance(found, Log) and not decisions:
                sys.exit(0 if _show(found, at, as_json, analyse, pbn) else 1)
            if at:
                raise click.UsageError("The file has many games, so --at needs --line to say which.")
            replays = Replays(form, analyse, _print)
            with _writing():
                if isinstance(found, Log):
                    replays.of_log(found, line)
                else:
                    with progress_bar(source) as advance:
                        replays.of_lines(map(advance, found))
            sys.exit(replays.status)
    except UnreadableLog as error:
        raise _Unreadable(f"Cannot read {name}. {error.detail}") from None


@contextmanager
def _writing() -> Iterator[None]:
    """It ends quietly once a reader such as `head` has had all that it wants."""
    try:
        yield
    except OSError as error:
        # Or Python would complain, as it exits, of what it cannot flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise _Unreadable(f"Cannot write the output. {error.strerror}.") from None


def _on_line(found: Log | Iterator[Line], number: int) -> Log:
    if isinstance(found, Log):
        if number > 1:
            raise click.BadParameter("the file has only one game.", param_hint="--line")
        return found
    line = next((line for line in found if line.number >= number), None)
    if line is None or line.number != number:
        raise click.BadParameter(f"there is no game on line {number}.", param_hint="--line")
    try:
        return line.read()[0]
    except UnreadableLog as error:
        raise _Unreadable(f"Cannot use line {number}. {error.detail}") from None


def _show(log: Log, at: int | None, as_json: bool, analyse: bool, pbn: bool) -> bool:
    """One game in full. Whether it is valid."""
    result, events = judge(log, False, lambda _done: None)
    if at and at > len(events):
        if result["valid"]:
            raise click.BadParameter(f"the log ends at event {len(events)}.", param_hint="--at")
        click.echo(f"There is no table at event {at}: only {len(events)} are right.", err=True)
    if analyse and result["valid"]:
        result = _analysed(log)
    frame = events[:at] if at and at <= len(events) else None
    if pbn:
        _print_deals(result, events)
    elif as_json:
        click.echo(json.dumps(result | ({"frame": frame and _frame(log, frame)} if at else {}), indent=2))
    else:
        _print(_report(log, result, events, at, analyse))
    return bool(result["valid"])


def _analysed(log: Log) -> Json:
    with click.progressbar(length=_BAR_STEPS, label="Analysing", file=sys.stderr) as bar:
        return judge(log, True, lambda done: bar.update(round(done * _BAR_STEPS) - bar.pos))[0]


def _frame(log: Log, events: Sequence[Recorded]) -> Json:
    profiles = {player_id: Profile(name) for player_id, name in log.names.items()}
    return frames(events, len(events) - 1, log.game_id, lambda _: profiles)[0]


def _report(
    log: Log, result: Json, events: Sequence[Recorded], at: int | None, analyse: bool
) -> Iterator[str]:
    if not events or (at or 0) > len(events):
        yield from verdict(result, ended=False)
        return
    game = fold(events)
    cast = Cast(game, log.names)
    yield from heading(game, log.game_id, cast)
    if at:
        yield ""
        yield from table(fold(events[:at]), events[at - 1].event, len(events), cast)
    else:
        yield from story(events, cast)
        yield ""
        yield from score_sheet(events, cast)
    yield ""
    if analyse and result["valid"]:
        yield from mistakes(result["analysis"], cast)
        yield ""
    yield from verdict(result, game.ended, game.created.preset_deals)


def _print_deals(result: Json, events: Sequence[Recorded]) -> None:
    """Standard output holds nothing else, so that another program can read it."""
    try:
        deals = deals_in(events)
    except UnreadableLog as error:
        raise _Unreadable(error.detail) from None
    for deal in deals:
        click.echo(deal)
    if not result["valid"]:
        click.echo("\n".join(verdict(result, ended=False)), err=True)


def _print(lines: Iterable[str]) -> None:
    """Where the output cannot hold suit signs, as in a Windows pipe, they become letters."""
    text, encoding = "\n".join(lines), codecs.lookup(sys.stdout.encoding or "utf-8").name
    if encoding == "ascii":
        encoding = "utf-8"  # That only means that no locale is set, and click writes UTF-8 then.
    if not "♠".encode(encoding, "ignore"):
        text = text.translate(_SUIT_LETTERS)
    click.echo(text.encode(encoding, "replace").decode(encoding))
