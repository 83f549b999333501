"""A person at a browser, and everything that their browser complained of."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.api import over_http
from tests.support.serving import eventually

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 330}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
LAPTOP = {"viewport": {"width": 1366, "height": 625}}
PATIENCE_MS = 90_000

expect.set_options(timeout=PATIENCE_MS)

_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (violation) =>
  console.error(`${violation.violatedDirective} blocked ${violation.blockedURI}`))"""

# Playwright's own `storage_state` opens a window for the purpose, which costs as much as a short test.
_REMEMBER = """(stored) => {
  if (!location.host || localStorage.length) return;
  for (const name in stored) localStorage.setItem(`tricklog.${name}`, JSON.stringify(stored[name]));
}"""

# A notice goes away after a few seconds, which a test on a slow machine could miss.
_KEEP_NOTICES = """addEventListener("DOMContentLoaded", () => {
  const notice = document.querySelector("#notice");
  const keep = () => notice.textContent && (document.body.dataset.told = notice.textContent);
  if (notice) new MutationObserver(keep).observe(notice, {childList: true});
})"""

# What the page is asking for, once it asks. `wait_for_function` cannot be used: the page forbids `eval`.
_ASKED = """() => new Promise((resolve) => {
  const signs = {result: ".result", bid: ".bids", blind: ".choices", pass: ".pass", play: ".hand .legal"};
  const look = () => {
    const found = Object.keys(signs).find((name) => document.querySelector(signs[name]));
    found ? resolve(found) : setTimeout(look, 20);
  };
  look();
})"""


class Visitor:
    def __init__(self, browser, url, player=None, pace="instant", device=PHONE):
        self.url, self.complaints, self._expected = url, [], []
        stored = {"pace": pace, "coach": False}
        stored["player"] = player and {"id": player.id, "name": "Ann", "token": player.token}
        self.context = browser.new_context(reduced_motion="reduce", **device)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        self.context.add_init_script(_KEEP_NOTICES)
        self.context.add_init_script(f"({_REMEMBER})({json.dumps(stored)})")
        self.page = self.context.new_page()
        self.page.on("console", lambda said: said.type == "error" and self.complaints.append(said.text))
        self.page.on("pageerror", lambda error: self.complaints.append(error.stack or str(error)))
        self.page.on("request", self._check_host)

    def _check_host(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.netloc != urlsplit(self.url).netloc:
            self.complaints.append(f"A request went to {request.url}")

    def expects_failed_requests(self, pattern):
        """Chromium logs an error for each refused or broken request. These ones are the test's doing."""
        self._expected.append(f"Failed to load resource: .*({pattern})")
        if "net::ERR_" in pattern:
            self._expected.append("WebSocket connection to .* failed")

    def without_sockets(self):
        """Before the page is opened. It then asks for everything by HTTP, which a test can intercept."""
        self.page.add_init_script("delete window.WebSocket")
        return self

    def unexpected(self):
        return [text for text in self.complaints if not any(re.match(each, text) for each in self._expected)]

    def stop_clock(self):
        """Before the page is opened: the jump would fire its timers, and break its connection."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        return self

    def hurry_until(self, place, text):
        """Runs the page's installed clock fast, until `place` holds the text."""
        eventually(lambda: self.page.clock.fast_forward(15_000) or text in place.inner_text(), repr(text))

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/#/{fragment}")
        return self

    def open_whole_home(self):
        """What needs a database comes late, and moves all that is below it."""
        self.open().button("Challenge friends").wait_for()
        self.button("Organise a tournament").wait_for()
        return self

    def sit_at(self, game):
        self.open(f"game/{game['id']}")
        self.find(".felt").wait_for()
        return self

    def find(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def confirm(self, title):
        self.page.get_by_role("dialog", name=title).get_by_role("button", name=title).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def seat(self, name):
        return self.find(".felt").get_by_role("group", name=name, exact=True)

    def my_games(self):
        return self.page.get_by_role("region", name="My games")

    def is_told(self, text):
        """Waits until the latest notice holds this text."""
        expect(self.find("body")).to_have_attribute("data-told", re.compile(re.escape(text)))

    def give_name(self, name):
        self.field("Your name").fill(name)
        self.page.keyboard.press("Enter")

    def use_token(self, token):
        self.page.get_by_text("I already have a token", exact=True).click()
        self.field("Token").fill(token)
        self.button("Use this token").click()

    def upload(self, content):
        with self.page.expect_file_chooser() as chooser:
            self.button("Open a log file").click()
        chooser.value.set_files({"name": "game.json", "mimeType": "application/json", "buffer": content})

    def stands_at(self, seq):
        """Waits until a replay shows this event."""
        expect(self.field("Position")).to_have_value(str(seq))

    def client(self):
        """The API, with the token that the page holds."""
        player = json.loads(self.page.evaluate("localStorage.getItem('tricklog.player')"))
        client = over_http(self.url)
        client.id, client.headers = player["id"], {"Authorization": f"Bearer {player['token']}"}
        return client

    def game(self):
        """The server's view of the game on the screen."""
        self.find(".playing").wait_for()
        return self.client().view({"id": re.search(r"#/game/([^?]+)", self.page.url)[1]})

    def cards(self, selector=".hand button"):
        return self.find(selector).evaluate_all("(all) => all.map((card) => card.dataset.key.slice(0, 2))")

    def asked(self):
        """Waits for `bid`, `blind`, `pass`, `play`, or the `result` of a deal or game."""
        return self.page.evaluate(_ASKED)

    def move(self):
        """Make the next move that is asked for. False if a result is shown instead."""
        match self.asked():
            case "result":
                return False
            case "bid":
                self.button("3").click()
            case "pass":
                for card in self.cards(".hand .legal")[-3:]:
                    self.press_card(card)
                self.button("Pass").click()
            case _:
                self.press_card(self.cards(".hand .legal")[0])
        return True

    def press_card(self, card):
        """At its index, which no other card covers. Forced, since a card that is not legal can be pressed."""
        self.find(f'.hand [data-key="{card}"]').click(position={"x": 12, "y": 20}, force=True)

    def play_the_deal(self):
        while self.move():
            pass

    def sideways_scroll(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") - width
