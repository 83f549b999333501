"""docs/data.md describes the formats that the code writes."""

import re

from service.admin.backup import writer
from service.admin.backup.parts import kinds_of_line
from service.app.ended import analyses
from service.features import FEATURES
from service.store.games import codec, idempotency, packing
from service.store.jobs import webhook
from service.store.players import records as players
from service.store.replays import repository as replays
from tests.support.paths import DOCS

PAGE = (DOCS / "data.md").read_text(encoding="utf-8")
WRITERS = {"Event": codec, "Packed game": packing, "Player": players, "Idempotency key": idempotency}
WRITERS |= {"Webhook": webhook, "Replay": replays, "Backup": writer, "Kept analysis": analyses}


def test_each_format_is_listed_with_its_number():
    listed = dict(re.findall(r"^\| ([A-Z][a-z ]+) \| (\d+) \|", PAGE, re.M))
    assert listed == {what: str(module.FORMAT) for what, module in WRITERS.items()}


def test_each_line_of_a_backup_is_listed_with_its_fields():
    rows = re.findall(r"^\| `(\w+)` \| (`.*) \|$", PAGE, re.M)
    listed = {kind: tuple(re.findall(r"`(\w+)`", fields)) for kind, fields in rows}
    assert listed == {line.__struct_config__.tag: line.__struct_fields__ for line in kinds_of_line(FEATURES)}
