"""examples/tricklog.mjs in Chromium, on a page that the API does not serve."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.end_to_end.clients.proxy import Proxy, first
from tests.support.browsers import launch_chromium
from tests.support.paths import ROOT
from tests.support.serving import Server

pytestmark = pytest.mark.slow


PLAY = """async (url) => {
  const { Tricklog } = await import("/tricklog.mjs");
  const client = new Tricklog(url, { pauseMs: 2 });
  client.token = (await client.request("POST", "/v1/players", { name: "Ann" })).token;
  const game = await client.request("POST", "/v1/games", { variant: "spades", options: { deals: 1 } });
  const events = [];
  for await (const { event, view } of client.follow(game.id)) {
    if (event) events.push(event);
    const { type, cards } = view?.legal ?? {};
    if (type) await client.move(view, type === "bid" ? { type, bid: 3 } : { type, card: cards[0] });
  }
  return events;
}"""
MAY_READ = "(url) => fetch(`${url}/v1/variants`).then(() => true, () => false)"


@pytest.fixture
def port():
    """Of a site that serves examples/."""
    site = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=ROOT / "examples")
    )
    threading.Thread(target=site.serve_forever, daemon=True).start()
    yield site.server_port
    site.shutdown()
    site.server_close()


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright).new_page()


def test_a_page_on_a_listed_origin_plays_a_game_and_no_other_gets_an_answer(tmp_path, port, page):
    faults = first("stream", "cut_stream", "end_stream")
    with (
        Server(tmp_path, env={"TRICKLOG_CORS_ORIGINS": f"http://127.0.0.1:{port}"}) as server,
        Proxy(
            server.url, lambda exchange: None if exchange.method == "OPTIONS" else faults(exchange)
        ) as proxy,
    ):
        page.goto(f"http://127.0.0.1:{port}/")
        events = page.evaluate(PLAY, proxy.url)
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
        assert events[-1]["type"] == "game_finished"
        assert {"cut_stream", "end_stream"} <= {exchange.fault for exchange in proxy.of("stream")}

        assert page.evaluate(MAY_READ, server.url)
        page.goto(f"http://localhost:{port}/")
        assert not page.evaluate(MAY_READ, server.url)
