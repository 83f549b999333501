import os

import pytest
from playwright.sync_api import sync_playwright

from tests.service.page.relay import Relay
from tests.service.page.visitor import Visitor
from tests.support.api import OPERATOR_KEY, READER_KEY, Api, Client, ok, over_http
from tests.support.browsers import launch_chromium
from tests.support.paths import ROOT
from tests.support.serving import Server

AXE = ROOT / "tests/end_to_end/clients/node_modules/axe-core/axe.min.js"

# Nothing inside a card is read out, and it would be most of what there is to check.
_RUN = """async () => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  const options = {resultTypes: ["violations"], preload: false, rules: {"target-size": {enabled: true}}};
  const {violations} = await axe.run({exclude: [".card > *"]}, options);
  return violations.flatMap(({id, nodes}) => nodes.map((one) => `${id}: ${one.html} ${one.failureSummary}`));
}"""

INSTALLED = """[tricklog.variants]
call_break = call_break:CALL_BREAK
medley = tests.service.page.medley:MEDLEY
[tricklog.bots]
hearts_diarist = tests.support.their_bots:diarist
"""


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    (package := site / "games-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: games\nVersion: 1\n")
    (package / "entry_points.txt").write_text(INSTALLED)
    env = {"TRICKLOG_RATE_LIMITS": "off", "TRICKLOG_OPERATOR_KEY": OPERATOR_KEY}
    env["TRICKLOG_READER_KEY"] = READER_KEY
    env["BOT_FOLDER"] = site
    env["PYTHONPATH"] = os.pathsep.join(map(str, (site, ROOT, ROOT / "examples/call_break")))
    with Server(tmp_path_factory.mktemp("page"), "--web", 1, env=env) as running:
        yield running


# Playwright keeps an event loop running in this thread, which other folders' tests must not inherit.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    with launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
def empty_lobby(operator):
    """The tests share a server, and the public tables of one must not be on the next one's home screen."""
    for status in ("waiting", "playing"):
        for game in ok(operator.get("/v1/lobby", status=status, limit=200))["items"]:
            operator.post(f"/v1/games/{game['id']}/end")


@pytest.fixture
def visit(browser, server, empty_lobby):
    """Makes a `Visitor`. A console error, a CSP violation or a request to another host fails the test."""
    visitors = []

    def make(player=None, url=server.url, **how):
        visitors.append(Visitor(browser, url, player, **how))
        return visitors[-1]

    yield make
    complaints = [complaint for visitor in visitors for complaint in visitor.unexpected()]
    for visitor in visitors:
        visitor.context.close()
    assert complaints == []


@pytest.fixture
def audit():
    """`audit(visitor, selector)` checks the page once that is on it. What it finds fails the test."""
    found = []

    def check(visitor, selector):
        visitor.find(selector).first.wait_for()
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
        found.extend(f"With {selector}, {violation}" for violation in visitor.page.evaluate(_RUN))

    check.found = found
    yield check
    assert not found, "\n".join(found)


@pytest.fixture
def relay(server):
    with Relay(server.url) as running:
        yield running


@pytest.fixture
def anyone(server):
    client = over_http(server.url)
    yield client
    client.http.close()


@pytest.fixture
def ann(anyone):
    return anyone.sign_up("Ann")


@pytest.fixture
def ben(anyone):
    return anyone.sign_up("Ben")


@pytest.fixture
def four(anyone, ann, ben):
    return [ann, ben, anyone.sign_up("Cy"), anyone.sign_up("Di")]


@pytest.fixture
def operator(anyone):
    return Client(anyone.http, OPERATOR_KEY)


@pytest.fixture
def rooms(operator):
    """One that anyone may enter, and one that is the operator's. No bot fills either."""
    terms = {"variant": "spades", "start_in_seconds": 0}
    ok(operator.put("/v1/rooms/gold", terms | {"title": "<b>Gold</b>"}))
    ok(operator.put("/v1/rooms/staked", terms | {"entry": "operator"}))
    yield
    for name in ("gold", "staked"):
        ok(operator.delete(f"/v1/rooms/{name}"), 204)


@pytest.fixture
def beside(server):
    """The application in this process, on the server's own store."""
    api = Api(server.redis_url, database_url=f"sqlite:///{next(server.data_dir.rglob('history.sqlite'))}")
    yield api
    api.close()


@pytest.fixture
def earlier(beside):
    """`earlier(seconds, player)` is that player, acting as if that long ago."""
    now = beside.store.clock.now

    def act(seconds, player):
        beside.store.clock.now = lambda: now() - seconds * 1000
        return Client(beside.http, player.token, player.id)

    return act
