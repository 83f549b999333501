"""The README's examples run as they are written, and every link in the manual leads somewhere."""

import re
import subprocess
import sys

import pytest

from tests.support.paths import ROOT
from tests.support.serving import Server, environment
from tricklog_client import Client, run_bot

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


def example(language):
    readme = PAGES[0].read_text(encoding="utf-8")
    (code,) = re.findall(rf"^```{language}\n(.*?)^```", readme, re.DOTALL | re.MULTILINE)
    return code


def output(*command, **how):
    run = subprocess.run(command, capture_output=True, text=True, timeout=180, **how)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("readme")) as running:
        yield running


@pytest.mark.slow
def test_the_first_game_is_played_against_a_worker_and_replayed(server, tmp_path):
    (tmp_path / ".venv").symlink_to(sys.prefix)
    env = environment({"API": server.url, "no_proxy": "*"})
    told = output("bash", "-ec", example("sh"), cwd=tmp_path, env=env)
    assert "null" not in told
    assert "Ann bids 3." in told and "The log is valid: 74 events." in told


@pytest.mark.slow
def test_the_app_plays_a_whole_game(server):
    draw = """function draw(view, legal, play) {
      if (legal) play(legal.cards[0]);
      if (view?.winners.length) (console.log(view.status), process.exit());
    }"""
    app = example("js").replace("http://127.0.0.1:8000", server.url).replace("quick", "instant") + draw
    # Inside a package, its own name can be imported.
    assert output("node", "--input-type=module", "-e", app, cwd=ROOT / "clients/javascript") == "finished\n"


@pytest.mark.slow
def test_the_bot_plays_a_game_of_whist(server):
    exec(example("python"), bot := {})
    ann = Client(server.url, Client(server.url).post("/v1/players", {"name": "Ann"})["token"])
    game = ann.post("/v1/games", {"variant": "whist", "options": {"deals": 1}})
    run_bot(ann, bot["choose"], until_idle=True)
    assert ann.get(f"/v1/games/{game['id']}")["status"] == "finished"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_links_to_every_page():
    assert [page for page in PAGES[3:] if f"({page.relative_to(ROOT)}" not in prose(PAGES[0])] == []
