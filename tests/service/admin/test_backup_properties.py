"""A backup gives back exactly what was put in it, or is refused."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.admin.backup.reader import open_backup
from service.admin.backup.records import (
    BackupError,
    GameRecord,
    Header,
    PlayerRecord,
    TokenRecord,
)
from service.admin.backup.writer import BackupWriter
from service.features import FEATURES
from service.features.webhooks.backup import WebhookRecord
from tests.support.releases import RELEASES
from tests.support.strategies import IDS, TIMES, logs

pytestmark = pytest.mark.slow


TEXT = st.text(st.sampled_from('\n\r\x85\u2028"\\ ') | st.characters(codec="utf-8"), max_size=8)
TOKENS = st.lists(st.builds(TokenRecord, IDS, IDS, TIMES), max_size=2)
PLAYERS = st.builds(PlayerRecord, IDS, TEXT, st.booleans(), st.none() | IDS, TOKENS)
WEBHOOKS = st.builds(WebhookRecord, IDS, TEXT, TIMES, TIMES, st.integers(0, 100))
ZIPPED = RELEASES[0].backup.read_bytes()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "backup.gz"


def records_in(path):
    with open_backup(path, FEATURES) as backup:
        return list(backup.records(""))


@given(IDS, logs(), st.lists(PLAYERS | WEBHOOKS, max_size=4))
def test_records_come_back_as_they_were_written(path, game_id, log, others):
    with BackupWriter(path, Header("tricklog-backup/2")) as draft:
        for record in (GameRecord.of(game_id, log, b"", b""), *others):
            draft.add(record)
        draft.finish()
        draft.keep(path)
    game, *rest = records_in(path)
    assert (game.id, repr(game.entries()), rest) == (game_id, repr(log), others)


@pytest.mark.parametrize("whole", [ZIPPED, gzip.decompress(ZIPPED)], ids=["zipped", "unzipped"])
def test_damage_never_gives_other_records(path, whole):
    expected = records_in(RELEASES[0].backup)

    @given(st.integers(0, len(whole) - 1), st.sampled_from([0, 1, 100, len(whole)]), st.binary(max_size=2))
    def check(place, lost, put):
        path.write_bytes(whole[:place] + put + whole[place + lost :])
        with suppress(BackupError):
            assert records_in(path) == expected

    check()
