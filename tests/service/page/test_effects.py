"""The table's sounds, and its moments for a nil, a moon and a win."""

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, decided, move_next, seated
from tests.support.api import ok
from tests.support.stacked import hands_with, rules_of

pytestmark = pytest.mark.slow


# A card or a trick is noise, and a chime is tones. A moment goes too soon for a test on a slow machine.
_LISTEN = """
window.heard = [];
window.moments = [];
for (const [kind, name] of [[AudioBufferSourceNode, "noise"], [OscillatorNode, "tone"]])
  kind.prototype.start = new Proxy(kind.prototype.start, {
    apply: (...call) => (heard.push(name), Reflect.apply(...call)),
  });
window.AudioContext = class extends AudioContext {
  constructor() {
    if (!navigator.userActivation.hasBeenActive) console.error("Audio was started before the first tap.");
    window.audio = super();
  }
};
new MutationObserver((changes) => {
  for (const node of changes.flatMap(({addedNodes}) => [...addedNodes])) {
    if (node.matches?.(".playing")) setTimeout(() => console.info("The table is open."));
    if (!node.matches?.(".moment")) continue;
    const {x, y, width, height} = node.querySelector("p").getBoundingClientRect();
    moments.push({
      words: node.textContent,
      moves: node.getAnimations({subtree: true}).length > 0,
      takesTaps: node.contains(document.elementFromPoint(x + width / 2, y + height / 2)),
    });
  }
}).observe(document, {childList: true, subtree: true});
"""
_AUDIBLE = """() => new Promise(function look(resolve) {
  window.audio?.state === "running" ? resolve() : setTimeout(look, 20, resolve);
})"""
_HEARD = "() => new Promise((resolve) => setTimeout(() => resolve(heard.splice(0))))"


def listening(visitor):
    visitor.page.add_init_script(_LISTEN)
    return visitor


def since_last_asked(visitor, view):
    """What has been heard by the time that the table shows this view."""
    expect(visitor.find(".playing")).to_have_attribute("data-version", str(view["version"]))
    return visitor.page.evaluate(_HEARD)


def moment(words, *, moves=False):
    return {"words": words, "moves": moves, "takesTaps": False}


def test_cards_and_ones_turn_are_heard_unless_hidden_caught_up_with_or_turned_off(visit, four):
    game = seated(four, "whist", setup={"dealer": 1}, turn_seconds=3600)
    visitor = listening(visit(four[0]).without_sockets())
    # Not by a locator, since the browser takes whatever Playwright runs in a page for a tap.
    with visitor.page.expect_console_message(lambda said: said.text == "The table is open."):
        visitor.open(f"game/{game['id']}")
    visitor.find("h1").click()
    visitor.page.evaluate(_AUDIBLE)
    assert since_last_asked(visitor, move_next(four, game)) == ["noise"]
    assert since_last_asked(visitor, move_next(four, game)) == ["noise", "tone"]

    visitor.page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    assert since_last_asked(visitor, move_next(four, game)) == []
    visitor.page.evaluate("delete document.hidden")

    visitor.expects_failed_requests("net::ERR_")
    visitor.context.set_offline(True)
    missed = [move_next(four, game) for _ in range(8)]
    visitor.context.set_offline(False)
    assert since_last_asked(visitor, missed[-1]) in ([], ["noise"])  # The first may have been asked for.

    visitor.button("Menu").click()
    visitor.field("Sounds").uncheck()
    assert since_last_asked(visitor, move_next(four, game)) == []
    visitor.page.reload()
    visitor.button("Menu").click()
    expect(visitor.field("Sounds")).not_to_be_checked()
    assert visitor.page.evaluate("'audio' in window") is False


def test_a_nil_a_moon_and_a_win_each_have_one_moment_which_takes_no_tap(visit, operator, ann):
    visitor = listening(visit(ann))
    hands = hands_with(rules_of(), "2C 3C 4C 5C 6C 2D 3D 4D 5D 2H 3H 4H 5H", "S")
    game = ann.create(setup={"dealer": 0, "deals": [hands]})
    advance(ann, game, lambda view: True)
    ok(ann.move(game, {"type": "bid", "bid": 0}))
    visitor.sit_at(advance(ann, game, lambda view: len(view["hand"]) == 1)).play_the_deal()
    visitor.button("Continue").click()
    decided(operator, game, winners=[1])
    visitor.find(".standings").wait_for()
    (nil,) = visitor.page.evaluate("moments.splice(0)")
    assert nil == moment(nil["words"])
    assert nil["words"].startswith("You ")
    assert nil["words"].endswith(" made nil!")

    visitor.page.emulate_media(reduced_motion="no-preference")
    setup = {"deals": [hands_with(rules_of("hearts"), "C")]}
    game = ann.create("hearts", options={"pass_direction": "none", "deals": 1}, setup=setup)
    visitor.open().sit_at(advance(ann, game, lambda view: len(view["hand"]) == 1)).play_the_deal()
    visitor.button("Continue").click()
    visitor.find(".standings").wait_for()
    visitor.open().sit_at(game).find(".standings").wait_for()
    assert visitor.page.evaluate("moments") == [
        moment("You shot the moon!", moves=True),
        moment("You win!", moves=True),
    ]
