"""The documentation's figures and names are the code's."""

import re

from gunicorn.config import Config

from domain.logs import MAX_BYTES
from domain.logs.decoding import MAX_BRACKETS, MAX_COMMAS, MAX_FIELDS
from domain.refusals import MAX_FAULTS
from service import settings
from service.api.bodies import MAX_BODY
from service.api.schemas.fields import MAX_ITEMS
from service.app.accounts.tokens import MAX_TOKENS
from service.app.ended.replays import MAX_PENDING
from service.app.seating.invitations import MAX_KEPT_SEATS
from service.limits.definitions import LIMITS
from service.settings import Settings
from service.time_slicing import SLICE_SECONDS
from tests.support.paths import DOCS
from tests.support.web_processes import Scrape
from tricklog.webserver.slow_clients import LONGEST_HEAD, SLOWEST_BYTES_A_SECOND

PAGE = (DOCS / "limits.md").read_text(encoding="utf-8")
WINDOWS = {0: "at once", 1: "second", 10: "10 seconds", 60: "minute", 600: "10 minutes", 86_400: "day"}


def test_the_table_has_every_limit_with_its_default_and_window():
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \| ([^|]+) \|", PAGE, re.M)
    assert rows == [(limit.name, f"{limit.most:,}", WINDOWS[limit.seconds]) for limit in LIMITS.values()]


def test_the_other_limits_are_as_the_code_has_them():
    counts = [f"{number:,}" for number in (Settings.max_games, MAX_KEPT_SEATS, MAX_TOKENS, MAX_PENDING)]
    url = round(Config().limit_request_line / 1024)
    sizes = [f"{MAX_BODY // 1024} KB", f"{MAX_BYTES // 2**20} MB", f"{url} KB", f"{LONGEST_HEAD // 1024} KB"]
    assert re.findall(r"\| ([^|]+) \| 4\d\d `", PAGE) == [*counts, *sizes, f"{Settings.max_streams:,}"]
    assert f"`TRICKLOG_SLOW_CLIENT_SECONDS` ({Settings.slow_client_seconds})" in PAGE
    assert f"first {MAX_FAULTS} faults" in PAGE
    assert all(f"{most:,} " in PAGE for most in (MAX_COMMAS, MAX_BRACKETS, MAX_FIELDS, MAX_ITEMS))
    assert f"every {SLICE_SECONDS * 1000:.0f} ms" in PAGE
    assert f"pace of {SLOWEST_BYTES_A_SECOND // 1024} KB a second" in PAGE
    assert f"kept for {Settings.keep_alive_seconds} s" in PAGE


def test_every_metric_is_listed(api):
    served = {family.name for family in Scrape(api).families if not family.name.endswith("_created")}
    listed = re.findall(r"^\| `(tricklog_\w+)`", (DOCS / "monitoring.md").read_text(encoding="utf-8"), re.M)
    assert {name.removesuffix("_total") for name in listed} == served


def test_every_setting_is_in_the_operating_guide():
    documented = set(re.findall(r"TRICKLOG_[A-Z_]+", (DOCS / "operating.md").read_text(encoding="utf-8")))
    # The supervisor sets that one for its own children.
    assert documented == settings.NAMES.keys() - {"REDIS_URL", "TRICKLOG_FAKE_STORE"}
