"""Reading a file that holds one game's log, or a log on each line. Either may be gzipped."""

import gzip
import io
import json
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import cast

import click

from domain.logs import MAX_BYTES, Log, UnreadableLog, decode_json, log_from, read_log
from domain.logs.decoding import GZIP
from domain.logs.document import check_size

_BLANK = " \t\n\ufeff\x1a\x00"


@dataclass(frozen=True)
class Line:
    """One of a file of many games."""

    number: int
    data: bytes

    def read(self) -> tuple[Log, bool]:
        """Its log, and whether an export repeats that here only to void it. Raises `UnreadableLog`."""
        try:
            check_size(self.data)
            document = decode_json(self.data)
        except UnreadableLog as error:
            raise UnreadableLog(error.detail.replace("at line 1, column", "at column")) from None
        result = document.get("result") if isinstance(document, dict) else None
        return log_from(document), isinstance(result, dict) and result.get("voided") is True


class LogFile:
    """It reads only as far as it must. Any trouble with the file is an `UnreadableLog`."""

    def __init__(self, stream: io.BufferedIOBase, size: int | None) -> None:
        self._file, self.size = _Tap(stream, self._count), size
        self.position = 0
        """How many of the file's own bytes have been read."""

    def read(self) -> Log | Iterator[Line]:
        """It holds many games if it has two lines or more, and one of the first two is a whole document."""
        with _explained():
            file = io.BufferedReader(self._file)
            content = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP) else file
            start = bytearray()

            def keep(data: bytes) -> None:
                start.extend(data)
                if len(start) > 3 * MAX_BYTES:  # That is more than any two lines.
                    check_size(start)

            lines = _lines(io.BufferedReader(tap := _Tap(content, keep)))
            first = list(islice(lines, 2))
            if len(first) == 2 and any(map(_is_document, first)):
                tap.tell_of = lambda _: None
                return chain(first, lines)
            return read_log(bytes(start) + content.read(max(MAX_BYTES + 1 - len(start), 0)))

    def _count(self, data: bytes) -> None:
        self.position += len(data)


@contextmanager
def open_logs(name: str) -> Iterator[LogFile]:
    """The name - stands for standard input."""
    with _explained():
        stream = click.open_file(name, "rb")
        size = None if name == "-" else os.path.getsize(name) or None
    with stream:
        yield LogFile(cast(io.BufferedIOBase, stream), size)


class _Tap(io.RawIOBase):
    """Passes a stream's bytes on as soon as they come, and tells of them."""

    def __init__(self, stream: io.BufferedIOBase, tell_of: Callable[[bytes], None]) -> None:
        self._stream, self.tell_of = stream, tell_of

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._stream.read1(len(buffer))
        buffer[: len(data)] = data
        self.tell_of(data)
        return len(data)


def _lines(stream: "io.BufferedReader[_Tap]") -> Iterator[Line]:
    """Those that are not blank, in UTF-8. Of one that is too long, only enough is kept to tell that it is."""
    with _explained():
        encoding = json.detect_encoding(stream.peek()[:4])
        # Bytes that are not UTF-8 are passed on as they are, so that the refusal can name their place.
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        text = io.TextIOWrapper(stream, encoding, errors)
        for number, line in enumerate(iter(lambda: text.readline(MAX_BYTES + 1), ""), 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(MAX_BYTES)
            if line.strip(_BLANK):
                yield Line(number, line.encode("utf-8", "surrogateescape"))


def _is_document(line: Line) -> bool:
    with suppress(UnreadableLog):
        check_size(line.data)
        value = decode_json(line.data)
        return isinstance(value, dict) and "events" in value and "type" not in value
    return False


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise UnreadableLog("It is gzipped, and is cut short.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise UnreadableLog("It is gzipped, and is damaged.") from None
    except OSError as error:
        raise UnreadableLog(f"{error.strerror}.") from None
