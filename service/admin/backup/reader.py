"""Reading a backup's file, which is gone through once to the end before any of it is used."""

import codecs
import gzip
import os
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from hashlib import sha256
from operator import or_
from pathlib import Path
from typing import BinaryIO

import msgspec

from service.admin.backup.parts import kinds_of_line, saved_tables
from service.admin.backup.records import (
    ArchivedRecord,
    BackupError,
    End,
    GameRecord,
    Header,
    Record,
    ResultRecord,
)
from service.admin.backup.writer import FORMAT, FORMAT_NAME
from service.admin.progress import Progress, unwatched
from service.feature import Feature
from service.store.admin.scan import KeySet, key_set
from service.store.errors import NewerFormat
from service.store.games.idempotency import unpack_records
from service.store.revision import REVISION

LONGEST_LINE = 64 * 2**20
"""Over fifty times a game of 200 deals."""

_LONGEST_HEADER = 4096
_GZIP = b"\x1f\x8b"


class Backup:
    """A file that has been found whole. Raises `BackupError` if it is not."""

    def __init__(self, file: BinaryIO, name: str, features: Sequence[Feature], progress: Progress) -> None:
        self._decode = msgspec.json.Decoder(reduce(or_, kinds_of_line(features))).decode
        self._file, self._name, self._progress = file, name, progress
        self._size = os.fstat(file.fileno()).st_size
        self.header, self.checksum = Header(""), ""
        self.counts = Counter[type]()
        self.last_number = 0
        """Of its feed."""
        self.needs_database = False
        with key_set() as game_ids:  # A game that was in both stores is saved twice.
            self._verify(game_ids)
            self.games = game_ids.size
        self.needs_database |= any(self.counts[saved.record] for saved in saved_tables(features))

    def _verify(self, game_ids: KeySet) -> None:
        for number, record in self._numbered("Verifying"):
            self.counts[type(record)] += 1
            if isinstance(record, ResultRecord):
                self.last_number = max(self.last_number, record.number)
            elif isinstance(record, ArchivedRecord):
                game_ids.add([record.game_id])
            elif isinstance(record, GameRecord):
                game_ids.add([record.id])
                self._try_events(number, record)
                self.needs_database |= bool(record.keys)

    def records(self, stage: str) -> Iterator[Record]:
        return (record for _, record in self._numbered(stage))

    def _numbered(self, stage: str) -> Iterator[tuple[int, Record]]:
        checksum, lines = sha256(), self._lines()
        for number, line in lines:
            self._progress(stage, self._file.tell(), self._size)
            if number > 1:
                record = self._record(number, line)
                if isinstance(record, End):
                    if record.sha256 != checksum.hexdigest() or self.checksum not in ("", record.sha256):
                        raise self._refusal("is damaged: it does not match its checksum")
                    if next(lines, None):
                        raise self._refusal("is damaged: it goes on after its end")
                    self.checksum = record.sha256
                    return
                yield number, record
            checksum.update(line + b"\n")
        raise self._refusal("is cut off: its last line is missing")

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        """It may have been unzipped on its way here, and given other line endings."""
        self._file.seek(0)
        zipped = self._file.read(len(_GZIP)) == _GZIP
        self._file.seek(0)
        source = gzip.GzipFile(fileobj=self._file, mode="rb") if zipped else self._file
        try:
            header = source.readline(_LONGEST_HEADER).removeprefix(codecs.BOM_UTF8).strip()
            self._read_header(header)
            yield 1, header
            for number, line in enumerate(iter(lambda: source.readline(LONGEST_LINE), b""), 2):
                if text := line.strip():
                    yield number, text
        except EOFError:
            raise self._refusal("is cut off or damaged: it ends too soon") from None
        except (gzip.BadGzipFile, zlib.error):
            raise self._refusal("is damaged: it cannot be unzipped") from None

    def _read_header(self, line: bytes) -> None:
        try:
            header = msgspec.json.decode(line, type=dict)
        except (ValueError, RecursionError):
            header = {}
        form = re.fullmatch(rf"{FORMAT_NAME}/([1-9][0-9]*)", str(header.get("format")))
        if form is None:
            raise self._refusal("is not a tricklog backup" if self._size else "is empty")
        if int(form[1]) > FORMAT:
            raise self._refusal(f"is in format {form[1]}, from a newer tricklog. Upgrade this one")
        try:
            self.header = msgspec.convert(header, Header)
        except msgspec.ValidationError:
            raise self._refusal("is damaged: its first line cannot be read") from None
        if (revision := self.header.revision) > REVISION:
            raise self._refusal(f"is at revision {revision}, from a newer tricklog. Upgrade this one")

    def _record(self, number: int, line: bytes) -> Record:
        try:
            record: Record = self._decode(line)
        except (ValueError, RecursionError) as error:
            if kind := re.fullmatch(r"Invalid value ('\w{1,40}') - at `\$\.kind`", str(error)):
                raise self._refusal(
                    f"has a line of the kind {kind[1]}, which is damaged, or needs a feature that is not here"
                ) from None
            raise self._refusal(f"is cut off or damaged: line {number} cannot be read") from None
        return record

    def _try_events(self, number: int, record: GameRecord) -> None:
        try:
            record.entries()
            list(unpack_records(record.keys))
        except NewerFormat:
            raise self._refusal(
                f"is damaged, or from a newer tricklog: line {number} has an unknown kind of event"
            ) from None
        except (ValueError, TypeError, struct.error):
            raise self._refusal(f"is damaged: line {number} has an event that cannot be read") from None

    def _refusal(self, reason: str) -> BackupError:
        return BackupError(f"{self._name} {reason}.")


@contextmanager
def open_backup(path: Path, features: Sequence[Feature], progress: Progress = unwatched) -> Iterator[Backup]:
    if path.exists() and not path.is_file():
        raise BackupError(
            f"{path} is not an ordinary file. A backup is read more than once, so it must be one."
        )
    with path.open("rb") as file:
        yield Backup(file, str(path), features, progress)
