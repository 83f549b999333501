"""The README's first game runs as it is written, and every link in the manual leads somewhere."""

import re
import subprocess
import sys

import pytest

from tests.support.paths import ROOT
from tests.support.serving import Server, environment

PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "CHANGELOG.md",
    *sorted((ROOT / "docs").rglob("*.md")),
    *sorted(ROOT.glob("clients/*/README.md")),
]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.slow
def test_the_first_game_is_played_against_a_worker_and_replayed(tmp_path):
    (script,) = re.findall(
        r"^```sh\n(.*?)^```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )
    (tmp_path / ".venv").symlink_to(sys.prefix)
    with Server(tmp_path) as server:
        env = environment({"API": server.url, "no_proxy": "*"})
        run = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert "null" not in run.stdout
    assert "Ann bids 3." in run.stdout and "The log is valid: 74 events." in run.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_links_to_every_page():
    assert [page for page in PAGES[3:] if f"({page.relative_to(ROOT)}" not in prose(PAGES[0])] == []
