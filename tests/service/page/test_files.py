"""How the page's files are served."""

import re

import pytest
from playwright.sync_api import expect

from service.api.routes import page
from tests.service.page.games import decided
from tests.service.page.visitor import DESKTOP

pytestmark = pytest.mark.slow


FILES = sorted(path for path in page.FOLDER.rglob("*") if path.suffix in (".html", ".js", ".css"))

_SIZE_OF = """async (src) => {
  const image = Object.assign(new Image(), {src});
  await image.decode();
  return `${image.width}x${image.height}`;
}"""


def test_the_first_screen_loads_in_under_100_kb_with_a_full_lobby(visit, rooms, operator, ann):
    for seats in ("me open open open", "me bot bot bot") * 7:
        ann.create(seats=seats, visibility="public", turn_seconds=0)
    for _ in range(7):
        decided(operator, ann.create())
    visitor = visit(ann).open_whole_home()
    expect(visitor.button("Show more")).to_have_count(2)
    sizes = visitor.page.evaluate(
        "performance.getEntries().filter((one) => one.encodedBodySize).map((one) => one.encodedBodySize)"
    )
    assert len(sizes) > 20
    assert sum(sizes) < 100_000


# The headless shell's `Page.getInstallabilityErrors` passes any page, so this checks its conditions.
def test_the_page_can_be_installed(visit):
    visitor = visit().open()
    found = visitor.context.new_cdp_session(visitor.page).send("Page.getAppManifest")
    manifest, home = found["manifest"], f"{visitor.url}/"
    assert found["errors"] == []
    assert (manifest["name"], manifest["display"], manifest["startUrl"]) == ("tricklog", "kStandalone", home)
    icons = {icon["url"]: icon["sizes"] for icon in manifest["icons"]}
    assert set(icons.values()) == {"192x192", "512x512"}
    assert {url: visitor.page.evaluate(_SIZE_OF, url) for url in icons} == icons
    assert visitor.find("link[rel=apple-touch-icon]").evaluate("(link) => link.href") in icons


def test_every_module_and_style_sheet_is_named_by_another_file():
    named = {
        (page.FOLDER.parent / name[1:] if name.startswith("/") else path.parent / name).resolve()
        for path in FILES
        for name in re.findall(r'"([./][\w./]+\.(?:js|css))"', path.read_text())
    }
    own = {path for path in named if path.parent.name != "tricklog"}
    assert own == {path.resolve() for path in FILES if path.suffix in (".js", ".css")}
    assert all((page.LIBRARY / path.name).is_file() for path in named - own)


@pytest.mark.parametrize(
    ("accepted", "encoding"), [("br, gzip", "gzip"), ("identity", None), ("gzip;q=0", None)]
)
def test_a_file_is_compressed_for_a_browser_that_accepts_it(anyone, accepted, encoding):
    answer = anyone.get("/page/main.js", {"Accept-Encoding": accepted})
    assert answer.headers.get("Content-Encoding") == encoding
    assert "Accept-Encoding" in answer.headers["Vary"]
    assert answer.content == (page.FOLDER / "main.js").read_bytes()


@pytest.mark.parametrize("path", ["/v1/lobby", "/v1/games"])
def test_a_list_of_games_is_compressed(ann, path):
    assert ann.get(path, {"Accept-Encoding": "gzip"}).headers["Content-Encoding"] == "gzip"


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere(anyone):
    directives = dict(
        each.split(" ", 1) for each in anyone.get("/").headers["Content-Security-Policy"].split("; ")
    )
    assert directives["default-src"] == directives["frame-ancestors"] == "'none'"
    assert set(directives.values()) == {"'none'", "'self'", "'script'"}


def test_a_file_is_revalidated_and_an_upgrade_is_seen(api, monkeypatch, tmp_path):
    first = api.get("/page/main.js")
    assert (first.headers["Cache-Control"], first.headers["Content-Type"]) == (
        "no-cache",
        "text/javascript; charset=utf-8",
    )
    cached = {"If-None-Match": first.headers["ETag"]}
    assert api.get("/page/main.js", cached).status_code == 304

    (tmp_path / "main.js").write_text("// Upgraded")
    monkeypatch.setitem(page._FILES, "main.js", tmp_path / "main.js")
    assert api.get("/page/main.js", cached).text == "// Upgraded"


@pytest.mark.parametrize("name", ["missing.js", "style", "%2e%2e/app.py"])
def test_only_the_pages_own_files_are_served(anyone, name):
    assert anyone.get(f"/page/{name}").json()["code"] == "not_found"


def test_docs_shows_the_specification_with_nothing_from_another_host(visit):
    visitor = visit(device=DESKTOP)
    visitor.open().page.get_by_role("link", name="public API").click()
    expect(visitor.page).to_have_url(re.compile("/docs"))
    expect(visitor.find('[data-path="/v1/games/{game_id}/moves"]')).to_be_visible()


def test_a_console_error_or_a_breach_of_the_policy_is_noticed(visit):
    visitor = visit().open()
    with visitor.page.expect_console_message(lambda said: "style-src-attr blocked" in said.text):
        visitor.page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert visitor.unexpected()
    visitor.complaints.clear()
