"""The npm package, installed outside the checkout, under examples/Game.jsx in Chromium on another origin."""

import re
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.end_to_end.clients.phones import HERE, events_of
from tests.end_to_end.clients.proxy import REQUEST_FAULTS, Proxy, at_random
from tests.end_to_end.clients.test_guides import CLIENTS, blocks
from tests.support.api import over_http
from tests.support.browsers import launch_chromium
from tests.support.paths import ROOT
from tests.support.serving import Server, environment
from tests.support.specification import SPECIFICATION

pytestmark = pytest.mark.slow


LIBRARY, COMPONENT = ROOT / "clients" / "javascript", ROOT / "examples" / "Game.jsx"
TOOLS = HERE / "node_modules" / ".bin"

APP = """
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Tricklog } from "tricklog";
import { Game } from "./Game.jsx";

window.show = (url, token, ids) => {
  const client = new Tricklog(url, { token, retryMs: 5 });
  const games = ids.map((id) => <Game key={id} client={client} gameId={id} pace={0.01} />);
  createRoot(document.body.appendChild(document.createElement("div"))).render(<StrictMode>{games}</StrictMode>);
};
"""
# Every press is a double tap. It gives the number of summaries that each table showed.
PLAY = """() => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error(`It stuck at: ${document.body.innerText}`)), 90_000);
  const summaries = new Map();
  const timer = setInterval(() => {
    const tables = [...document.querySelectorAll("main")];
    for (const table of tables) {
      const button = table.querySelector("button:enabled:not([aria-pressed=true])");
      if (button?.textContent.endsWith("Go on")) summaries.set(table, (summaries.get(table) ?? 0) + 1);
      button?.click();
      button?.click();
    }
    if (tables.filter((table) => table.querySelector("h2")).length < 4) return;
    clearInterval(timer);
    resolve(tables.map((table) => summaries.get(table)));
  }, 10);
})"""
MAY_READ = "(url) => fetch(`${url}/v1/variants`).then(() => true, () => false)"


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=environment(env), capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def app(tmp_path):
    folder = tmp_path / "app"
    folder.mkdir()
    (folder / "package.json").write_text('{"type": "module"}')
    # Packing writes the types, so two tests cannot share a folder for it.
    source = shutil.copytree(
        LIBRARY, tmp_path / "source", ignore=shutil.ignore_patterns("node_modules", "types")
    )
    (source / "node_modules").symlink_to(LIBRARY / "node_modules")
    run("npm", "pack", "--pack-destination", folder, cwd=source)
    run("npm", "install", "--offline", "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    return folder


@pytest.fixture
def port(app):
    site = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=app))
    threading.Thread(target=site.serve_forever, daemon=True).start()
    yield site.server_port
    site.shutdown()
    site.server_close()


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright).new_page()


def test_the_types_and_the_operations_are_those_of_the_specification():
    run("node", "generate.js", "--check", cwd=LIBRARY)
    listed = re.findall(r"^  (\w+):", (LIBRARY / "src/operations.js").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(re.findall(r"operationId: (\w+)", SPECIFICATION.read_text()))


def test_the_package_stands_alone_is_typed_and_runs_the_guides_first_program(served, app):
    assert [path.name for path in (app / "node_modules").glob("[!.]*")] == ["tricklog"]
    shutil.copy(HERE / "library_use.ts", app)
    options = ("--strict", "--noEmit", "--target", "es2022", "--module", "nodenext")
    run(TOOLS / "tsc", *options, "library_use.ts", cwd=app)

    program = blocks(CLIENTS, "js").replace("http://127.0.0.1:8000", served.url)
    (app / "first.js").write_text(program.replace('"quick"', '"instant"'))
    assert re.fullmatch(r"Scores: [-\d,]+\n", run("node", "first.js", cwd=app))


def test_the_react_component_plays_four_games_at_once_on_a_bad_network(tmp_path, app, port, page):
    assert len(COMPONENT.read_text().splitlines()) <= 60
    shutil.copy(COMPONENT, app)
    (app / "app.jsx").write_text(APP)
    (app / "index.html").write_text('<meta charset="utf-8"><body><script src="app.js"></script>')
    bundle = (TOOLS / "esbuild", "app.jsx", "--bundle", "--jsx=automatic", "--outfile=app.js")
    run(*bundle, cwd=app, env={"NODE_PATH": str(TOOLS.parent)})
    faults, errors = at_random(1), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda said: "getSnapshot" in said.text and errors.append(said.text))

    def plan(exchange):
        """A socket is left alone until it carries a move, or too few would get that far."""
        return None if exchange.method == "OPTIONS" or exchange.path == "/v1/socket" else faults(exchange)

    with (
        Server(tmp_path, env={"TRICKLOG_CORS_ORIGINS": f"http://127.0.0.1:{port}"}) as server,
        Proxy(server.url, plan, sockets=True, delay=0.02) as proxy,
    ):
        ann = over_http(server.url).sign_up()
        games = [
            ann.create("spades", options={"deals": 1, "blind_nil": True}, setup={"scores": [-200, 0]}),
            ann.create("hearts", options={"deals": 1}),
            ann.create("oh_hell", options={"hand_size": 3, "deals": 2}),
            ann.create("euchre", options={"deals": 1}, setup={"dealer": 3}),
        ]
        page.goto(f"http://127.0.0.1:{port}/")
        page.evaluate("(given) => show(...given)", [proxy.url, ann.token, [game["id"] for game in games]])
        assert (page.evaluate(PLAY), errors) == ([1, 1, 2, 1], [])
        assert [ann.view(game)["status"] for game in games] == ["finished"] * 4

        moves = [exchange for exchange in proxy.of("move") if exchange.method != "OPTIONS"]
        stored = [event for game in games for event in events_of(ann, game) if event.get("by") == "player"]
        looks = 1  # To look at a hand is a move, but its event does not say by whom.
        assert len({move.headers["idempotency-key"] for move in moves}) == len(stored) + looks
        assert {move.fault for move in moves} >= set(REQUEST_FAULTS)
        assert "SOCKET" in {move.method for move in moves}

        assert page.evaluate(MAY_READ, server.url)
        page.goto(f"http://localhost:{port}/")
        assert not page.evaluate(MAY_READ, server.url)
        ann.http.close()
