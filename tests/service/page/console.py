"""A member of the support staff at the console."""

import secrets

from playwright.sync_api import expect

from tests.support.api import OPERATOR_KEY, ok
from tests.support.serving import eventually

KEY_FIELD = "Operator’s or reader’s key"


class Console:
    """A `Visitor` who has opened /console. It passes on whatever it does not have itself."""

    def __init__(self, visitor, fragment="", key=OPERATOR_KEY):
        self.visitor = visitor
        self.page.goto(f"{visitor.url}/console#/{fragment}")
        if key:
            self.give_key(key).find(".masthead nav").wait_for()

    def __getattr__(self, name):
        return getattr(self.visitor, name)

    def give_key(self, key):
        self.field(KEY_FIELD).fill(key)
        self.page.keyboard.press("Enter")
        return self

    def go(self, fragment):
        """Without a reload, which would forget the key."""
        self.page.evaluate(
            """(hash) => new Promise((resolve) => {
              addEventListener("hashchange", () => resolve(), {once: true});
              location.hash = hash;
            })""",
            f"#/{fragment}",
        )
        return self

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def section(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def fact(self, name):
        return self.find(f'dt:text-is("{name}") + dd')

    def seat_of(self, name):
        return self.page.get_by_role("list", name="Seats").get_by_role("listitem").filter(has_text=name)

    def search(self, text):
        self.field("Name, id or external id").fill(text)
        self.page.keyboard.press("Enter")
        return self.section("Players found")

    def open_player(self, text, name):
        self.link("Players").click()
        self.search(text).get_by_role("link", name=name, exact=True).click()
        expect(self.find("h1")).to_have_text(name)

    def is_asked(self, title, naming):
        """Says yes, with a double click, to a question that names this."""
        question = self.page.get_by_role("dialog", name=title)
        expect(question).to_contain_text(naming)
        question.get_by_role("button", name=title).dblclick()
        expect(question).to_have_count(0)

    def loaded(self):
        expect(self.find("[aria-busy], .loading")).to_have_count(0)
        return self

    def check(self, audit, selector="main h1"):
        """The whole screen, once it has loaded: by axe-core, and for fitting the window."""
        audit(self.loaded(), selector)
        assert self.sideways_scroll() <= 0

    def requests(self):
        """A list that gains every request from now on."""
        made = []
        self.page.on("request", lambda request: made.append(request))
        return made


def unique(name):
    """The tests share a server, and search it by name."""
    return f"{name} {secrets.token_hex(3)}"


def recorded(operator, game):
    """The game's number in the feed, once it has one."""
    return eventually(lambda: ok(operator.get(f"/v1/games/{game['id']}/result"))["number"], "its result")


def report(reporter, game, seat, reason):
    return ok(reporter.post("/v1/reports", {"game_id": game["id"], "seat": seat, "reason": reason}), 201)
