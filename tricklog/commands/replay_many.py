"""`tricklog replay` as a stream: a few lines for each game, which is forgotten before the next is read."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from rich.console import Console
from rich.progress import Progress

from domain.dealing.hand_notation import write_deal
from domain.events import DealStarted, Recorded
from domain.evolve import fold
from domain.logs import Log, UnreadableLog
from domain.logs.decisions import decisions
from domain.variants import VARIANTS
from domain.visibility import Json
from tricklog.commands.log_file import Line, LogFile
from tricklog.transcript.findings import mistakes
from tricklog.transcript.layout import printable
from tricklog.transcript.story import is_lone_deal
from tricklog.transcript.words import Cast, counted
from workers.analysis.verdicts import judge

Form = Literal["words", "json", "pbn", "decisions"]

_compact = json.JSONEncoder(separators=(",", ":")).encode


class Replays:
    def __init__(self, form: Form, analyse: bool, say: Callable[[Iterable[str]], None]) -> None:
        self._form, self._analyse, self._say = form, analyse, say
        self._seen = Counter[Literal["valid", "wrong", "unreadable"]]()

    @property
    def status(self) -> int:
        """The worst so far."""
        return 2 if self._seen["unreadable"] else 1 if self._seen["wrong"] else 0

    def of_lines(self, lines: Iterable[Line]) -> None:
        """A bad line is named, and stops no other. Raises `UnreadableLog` if the file itself fails."""
        for line in lines:
            try:
                log, voided = line.read()
                if not voided:
                    self.of_log(log, line.number)
            except UnreadableLog as error:
                self._seen["unreadable"] += 1
                print(f"Cannot use line {line.number}. {error.detail}", file=sys.stderr)
        if self._form == "words":
            valid, wrong, unreadable = self._seen["valid"], self._seen["wrong"], self._seen["unreadable"]
            rest = f" {counted(unreadable, 'line')} could not be read." if unreadable else ""
            self._say([f"{counted(valid + wrong, 'game')}: {valid} valid, {wrong} not.{rest}"])

    def of_log(self, log: Log, number: int | None) -> None:
        result, events = judge(log, self._analyse, lambda _done: None)
        self._seen["valid" if result["valid"] else "wrong"] += 1
        if not result["valid"] and self._form in ("pbn", "decisions"):
            print(f"{f'Line {number}' if number else 'The log'} is {_verdict(result)}", file=sys.stderr)
        match self._form:
            case "words":
                lines = list(self._in_words(log, number, result, events))
            case "json":
                lines = [_compact({"line": number, "game_id": log.game_id} | result)]
            case "pbn":
                lines = deals_in(events)
            case "decisions":
                lines = [_compact({"line": number} | row) for row in decisions(log, events)]
        if lines:
            self._say(lines)

    def _in_words(
        self, log: Log, number: int | None, result: Json, events: Sequence[Recorded]
    ) -> Iterator[str]:
        which = f"Line {number}" + (f", game {printable(log.game_id)}" if log.game_id else "")
        if not result["valid"]:
            yield f"{which}: {_verdict(result)}"
            return
        game = fold(events)
        cast = Cast(game, log.names)
        scores = ", ".join(f"{side}: {score}" for side, score in zip(cast.sides, game.scores, strict=True))
        status = "a single deal" if is_lone_deal(events) else game.status
        scores += cast.levels and f". Levels: {cast.levels}"
        yield f"{which}: {_verdict(result)} {VARIANTS[game.created.variant].title}, {status}. {scores}"
        if self._analyse:
            yield from (*mistakes(result["analysis"], cast), "")


def deals_in(events: Sequence[Recorded]) -> list[str]:
    """In PBN. Raises `UnreadableLog` for cards that it cannot write."""
    try:
        return [write_deal(r.event.hands) for r in events if isinstance(r.event, DealStarted)]
    except ValueError as error:
        raise UnreadableLog(f"Cannot print these deals. {error}") from None


def _verdict(result: Json) -> str:
    if error := result["error"]:
        return f"NOT valid: its event {error['seq']} is wrong ({error['code']}). {error['detail']}"
    return "valid, but its shuffle is NOT verified." if result["shuffle_verified"] is False else "valid."


@contextmanager
def progress_bar(file: LogFile) -> Iterator[Callable[[Line], Line]]:
    """Output that goes to the terminal shows the progress by itself, and would break up a bar."""
    hidden = sys.stdout.isatty() or not sys.stderr.isatty()
    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=False, disable=hidden) as bar:
        task = bar.add_task("Replaying", total=file.size)

        def advance(line: Line) -> Line:
            bar.update(task, completed=file.position)
            return line

        yield advance
