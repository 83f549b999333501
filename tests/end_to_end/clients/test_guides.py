"""The commands in docs/clients.md and docs/studios.md print what the pages say, against a real server."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from domain.events import EVENT_TYPES
from service.api.app import EXPOSED_HEADERS
from service.api.problems import CODES
from tests.support.paths import ROOT
from tests.support.serving import Server, environment

pytestmark = pytest.mark.slow


CLIENTS, STUDIOS = (
    (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("clients.md", "studios.md")
)


def blocks(page, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE))


def bash(script, **settings):
    env = environment(settings | {"no_proxy": "*"})
    run = subprocess.run(["bash", "-euc", script], env=env, capture_output=True, text=True, timeout=200)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
    return run.stdout.splitlines()


def follow(page, url, **settings):
    assert shutil.which("curl") and shutil.which("jq"), "The guides need curl and jq."
    script = blocks(page, "sh")
    promised = re.findall(r"^#> (.*)", script, re.MULTILINE)
    assert promised
    assert bash(script, API=url, **settings) == promised


def test_the_client_guide_goes_from_first_launch_to_rematch(served):
    follow(CLIENTS, served.url)


def test_the_client_guide_has_every_event_and_every_code_with_its_status():
    assert [name for name in EVENT_TYPES if f"`{name}`" not in CLIENTS] == []
    for status, codes in CODES.items():
        rows = "".join(re.findall(rf"^\| [\d, ]*{status}[\d, ]* \|([^|]*)", CLIENTS, re.MULTILINE))
        assert [code for code in codes if f"`{code}`" not in rows] == []


def test_the_studio_guide_names_every_header_that_a_page_can_read():
    assert [name for name in EXPOSED_HEADERS if f"`{name}`" not in STUDIOS] == []


@pytest.fixture
def settings():
    exported = bash(blocks(STUDIOS, "bash") + "env")
    return dict(line.split("=", 1) for line in exported if line.startswith("TRICKLOG_"))


def test_the_studio_guide_works(tmp_path, settings):
    unheard = {name: value for name, value in settings.items() if "WEBHOOK" not in name}
    with Server(tmp_path, env=unheard | {"no_proxy": "*"}) as server:
        follow(STUDIOS, server.url, **settings)


def test_the_guides_to_history_and_ratings_work_and_name_every_table(tmp_path):
    page, key = (
        (ROOT / "docs" / "history.md").read_text(encoding="utf-8"),
        {"TRICKLOG_OPERATOR_KEY": "k" * 24},
    )
    with (
        Server(tmp_path, env=key) as server,
        closing(sqlite3.connect(server.data_dir / "redis/history.sqlite")) as db,
    ):
        follow(page, server.url, **key)
        assert db.execute(blocks(page, "sql")).fetchall() == [("spades", "forfeited", 0)]
        follow((ROOT / "docs" / "ratings.md").read_text(encoding="utf-8"), server.url)
        for (table,) in db.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE '%schema'"
        ).fetchall():
            (row,) = re.findall(rf"^\| `{table}` \|.*", page, re.MULTILINE)
            assert [
                name for _, name, *_ in db.execute(f"PRAGMA table_info({table})") if f"`{name}`" not in row
            ] == []
