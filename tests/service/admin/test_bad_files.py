"""What `restore` makes of a file that is not as `backup` left it."""

import codecs
import gzip
import json
from hashlib import sha256

import pytest

from service.admin.backup.reader import open_backup
from service.admin.backup.records import BackupError
from service.features import FEATURES
from tests.support.paths import FIXTURES

WHOLE = (FIXTURES / "backups/format-1.gz").read_bytes()
TEXT = gzip.decompress(WHOLE)
LINES = TEXT.splitlines(keepends=True)


def sealed(old, new):
    """Changed, and with a checksum to match."""
    assert old in TEXT
    text = b"".join(LINES[:-1]).replace(old, new, 1)
    return text + json.dumps({"kind": "end", "sha256": sha256(text).hexdigest()}).encode()


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


BAD = {
    "empty": (b"", "is empty"),
    "a game's log": (b'{"format": "tricklog/1", "events": []}', "is not a tricklog backup"),
    "not text": (bytes(range(256)) * 100, "is not a tricklog backup"),
    "half": (WHOLE[: len(WHOLE) // 2], "is cut off"),
    "all but a byte": (WHOLE[:-1], "is cut off"),
    "cut at a line's end": (gzip.compress(b"".join(LINES[:-1])), "is cut off"),
    "a bit flipped": (flipped(WHOLE, len(WHOLE) // 2), "damaged"),
    "a line lost": (b"".join(LINES[:3] + LINES[4:]), "does not match its checksum"),
    "a name changed": (TEXT.replace(b'"Ann"', b'"Eve"'), "does not match its checksum"),
    "two in one": (WHOLE + WHOLE, "goes on after its end"),
    "a newer format": (sealed(b"tricklog-backup/1", b"tricklog-backup/3"), "format 3, from a newer tricklog"),
    "a newer event": (sealed(b'"trick_won"', b'"trick_lost"'), "from a newer tricklog"),
    "a newer field": (sealed(b'"game_started"', b'"game_started",1'), "from a newer tricklog"),
    "another feature's": (
        sealed(b'"kind":"player"', b'"kind":"badge"'),
        "'badge', which is damaged, or needs a",
    ),
    "a wrong event": (sealed(b'"trick_won",', b'"trick_won"],[[],'), "cannot be read"),
    "a time out of range": (sealed(b',"game_started"', b'0000000000,"game_started"'), "cannot be read"),
    "a key for an id": (sealed(b'"id":"', b'"id":"*:'), "line 2 cannot be read"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_in_one_line_before_anything_is_written(redis_server, tricklog, tmp_path, name):
    content, cause = BAD[name]
    (tmp_path / "backup.gz").write_bytes(content)
    (line,) = tricklog(redis_server, "restore", tmp_path / "backup.gz", status=1).splitlines()
    assert cause in line.rpartition("backup.gz")[2]
    assert redis_server.dump() == {}


def test_wherever_a_file_is_cut_or_changed_it_is_refused(tmp_path):
    for data in (WHOLE, TEXT):
        for place in range(12, len(data) - 1, len(data) // 30):
            for damaged in (data[:place], flipped(data, place)):
                (tmp_path / "backup.gz").write_bytes(damaged)
                with pytest.raises(BackupError), open_backup(tmp_path / "backup.gz", FEATURES):
                    pass


@pytest.mark.parametrize(("name", "cause"), [("missing.gz", "No such file"), (".", "not an ordinary file")])
def test_with_no_file_to_restore_no_data_folder_is_made(tricklog, tmp_path, monkeypatch, name, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in tricklog(None, "restore", name, status=1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "content",
    [TEXT, TEXT.rstrip(), codecs.BOM_UTF8 + TEXT.replace(b"\n", b"\r\n") + b"\r\n", gzip.compress(TEXT, 9)],
    ids=["unzipped", "no last newline", "saved on Windows", "zipped again"],
)
def test_a_file_that_only_changed_its_wrapping_is_read_the_same(tmp_path, content):
    def records(data):
        (tmp_path / "backup").write_bytes(data)
        with open_backup(tmp_path / "backup", FEATURES) as backup:
            return list(backup.records(""))

    assert records(content) == records(WHOLE)
