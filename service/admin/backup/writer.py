"""Writing a backup's file: gzipped JSON Lines, between a header and a checksum."""

from hashlib import sha256
from pathlib import Path

from msgspec import json

from service.admin.atomic_file import AtomicFile
from service.admin.backup.records import End, Header, Record

FORMAT_NAME, FORMAT = "tricklog-backup", 2


class BackupWriter(AtomicFile):
    def __init__(self, target: Path, header: Header) -> None:
        super().__init__(target, zipped=True)
        self._checksum = sha256()
        self._line(header)

    def add(self, record: Record) -> None:
        self._line(record)

    def finish(self) -> None:
        self._line(End(self._checksum.hexdigest()))
        super().finish()

    def _line(self, value: object) -> None:
        line = json.encode(value) + b"\n"
        self._checksum.update(line)
        self.write(line)
