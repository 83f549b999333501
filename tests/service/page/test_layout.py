"""What fits on a phone, and on a desktop."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, decided, euchre, following_suit, with_friend
from tests.service.page.visitor import DESKTOP, LAPTOP, PHONE, SIDEWAYS
from tests.support.api import ok

pytestmark = pytest.mark.slow


SHORT_PHONE, TABLET = {"width": 360, "height": 560}, {"width": 768, "height": 1024}
SCREENS = [SHORT_PHONE, TABLET, *(device["viewport"] for device in (PHONE, SIDEWAYS, LAPTOP))]
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff Snr."
LONG_REASON = (
    "Your side needs 2 more tricks, but you cannot win this one, so play low and keep the three of clubs."
)

_BOXES_IN_SIGHT = """(selectors) => selectors.map((selector) => [...document.querySelectorAll(selector)]
  .filter((one) => one.checkVisibility()).map((one) => one.getBoundingClientRect().toJSON()))"""

_FAULTS = """() => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const hasText = (one) => [...one.childNodes].some((child) => child.data?.trim());
  const isSmallText = (one) => hasText(one) && parseFloat(getComputedStyle(one).fontSize) < 12;
  const isSmallTarget = (one) => Math.min(one.offsetWidth, one.offsetHeight) < 30;
  const scrolls = (one) => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1;
  return [
    ...seen(".playing :not(svg *)").filter(isSmallText).map((one) => `Small text: ${one.textContent}`),
    ...seen("button, a").filter(isSmallTarget).map((one) => `Small target: ${one.outerHTML}`),
    ...seen("html, .panel, .prompt p").filter(scrolls).map((one) => `Too full: ${one.cloneNode().outerHTML}`),
  ];
}"""


def boxes(visitor, selector):
    return visitor.find(selector).evaluate_all(
        "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"
    )


def overlap(a, b):
    return (
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    )


def at_every_size(visitor):
    for screen in SCREENS:
        visitor.page.set_viewport_size(screen)
        yield screen


def lie_apart_on_the_screen(visitor, *selectors):
    """No two of these overlap, though two that one selector finds may. None is cut off."""
    screen = visitor.page.viewport_size
    groups = dict(zip(selectors, visitor.page.evaluate(_BOXES_IN_SIGHT, selectors), strict=True))
    for selector, group in groups.items():
        assert group, (screen, selector)
        for box in group:
            assert 0 <= box["left"] < box["right"] <= screen["width"], (screen, selector)
            assert 0 <= box["top"] < box["bottom"] <= screen["height"], (screen, selector)
    for one, other in combinations(groups, 2):
        assert not any(overlap(a, b) for a in groups[one] for b in groups[other]), (screen, one, other)


def everything_fits(visitor, players, *more):
    """The seats with their faces and badges, the scores and `more` are in sight, and nothing is too small."""
    seats = [f".seat:nth-child({seat + 1}) :is(.plate, .plate > :not(.unseen))" for seat in range(players)]
    lie_apart_on_the_screen(visitor, *seats, ".scoreboard li", ".bar .tool, h1", *more)
    assert visitor.page.evaluate(_FAULTS) == [], visitor.page.viewport_size


def hand_is_in_sight(visitor, screen):
    """On a phone's side, the cards are held at the edge of the screen."""
    for card in boxes(visitor, ".hand button"):
        assert 0 <= card["left"] < card["right"] <= screen["width"]
        assert (card["top"] + 44 if screen == SIDEWAYS["viewport"] else card["bottom"]) <= screen["height"]


def against_bots(player, variant, players, until, **options):
    """The player deals, and so speaks and plays last."""
    seats = "me" + " random" * (players - 1)
    setup = {"dealer": 0, "seed": "layout", "bot_seed": "layout"}
    game = player.create(variant, seats, options=options, setup=setup, turn_seconds=3600)
    return advance(player, game, until)


def show(visitor, view):
    visitor.sit_at(view).find(f'.playing[data-version="{view["version"]}"] h1').wait_for()


def test_every_seat_and_card_is_on_the_screen_for_three_to_six_players(visit, anyone):
    visitor = visit(player := anyone.sign_up(LONG_NAME))
    for variant, players in [("black_maria", 3), ("spades", 4), ("oh_hell", 5), ("oh_hell", 6)]:
        show(visitor, view := against_bots(player, variant, players, lambda view: view["trick"]))
        expect(visitor.find(".play")).to_have_count(players - 1)
        for screen in at_every_size(visitor):
            everything_fits(visitor, players, ".play", ".prompt p", *[".trumps"] * bool(view["trump"]))
            hand_is_in_sight(visitor, screen)
            assert visitor.find(".portrait:visible").count() == players - 1
    assert len(set(visitor.find(".portrait").evaluate_all("(all) => all.map((one) => one.innerHTML)"))) == 5


def test_a_bid_or_a_call_hides_no_seat_badge_or_trumps(visit, ann, four):
    visitor = visit(ann)
    for view in [
        against_bots(ann, "spades", 4, lambda view: True, min_team_bid=13),
        against_bots(ann, "oh_hell", 3, lambda view: True, hand_size=17),
        against_bots(ann, "oh_hell", 6, lambda view: True),
        ann.view(euchre(four, 0, "pass " * 7, turn_seconds=3600)),
    ]:
        show(visitor, view)
        expect(visitor.find('[data-place="s"] :is(.dealer, .clock)')).to_have_count(2)
        for screen in at_every_size(visitor):
            everything_fits(visitor, len(view["seats"]), ".choices", ".trumps", ".prompt p")
            hand_is_in_sight(visitor, screen)
            lefts = [box["left"] for box in boxes(visitor, ".plate")[1:]]
            assert lefts == sorted(lefts)


def test_a_result_fits_and_hides_none_of_the_others_or_their_emotes(visit, operator, ann, ben):
    visitor = visit(ann)
    show(visitor, against_bots(ann, "oh_hell", 6, lambda view: view["trick"], hand_size=1))
    visitor.play_the_deal()
    for _ in at_every_size(visitor):
        lie_apart_on_the_screen(visitor, '.seat:not([data-place="s"]) .plate', ".result", ".scoreboard li")
        assert visitor.page.evaluate(_FAULTS) == []
    visitor.button("Continue").click()
    visitor.find(".standings").wait_for()
    for _ in at_every_size(visitor):
        everything_fits(visitor, 6, ".result")

    visitor.sit_at(game := with_friend(ann, ben)).seat("Ben").wait_for()
    decided(operator, game)
    visitor.find(".standings").wait_for()
    visitor.page.evaluate("() => { Element.prototype.remove = () => {} }")  # The bubble stays.
    ok(ben.post(f"/v1/games/{game['id']}/emotes", {"emote": "hello"}), 204)
    visitor.find(".bubble").wait_for()
    for _ in at_every_size(visitor):
        lie_apart_on_the_screen(visitor, ".result", ".plate, .presence, .bubble")


def test_undo_and_hint_stay_put_and_a_long_hint_covers_nothing(visit, ann):
    visitor = visit(ann)
    reason = {"why": LONG_REASON}
    visitor.page.route("**/hint", lambda route: route.fulfill(json=route.fetch().json() | reason))
    assert visitor.sit_at(ann.create("hearts", aids=True)).asked() == "pass"
    beside_pass = [boxes(visitor, ".aids button:visible") for _ in at_every_size(visitor)]
    show(visitor, following_suit(ann, aids=True))
    assert [boxes(visitor, ".aids button:visible") for _ in at_every_size(visitor)] == beside_pass
    visitor.button("Hint").click()
    expect(visitor.find(".why")).to_have_text(LONG_REASON)
    for screen, places in zip(at_every_size(visitor), beside_pass, strict=True):
        assert boxes(visitor, ".aids button:visible") == places
        everything_fits(visitor, 4, ".play", ".trumps", ".prompt p", ".aids button")
        hand_is_in_sight(visitor, screen)


def test_a_lost_connection_is_told_without_covering_anything(visit, ann):
    visitor = visit(ann)
    visitor.expects_failed_requests("net::ERR_")
    visitor.without_sockets().page.route("**/events?*", lambda route: route.abort())
    visitor.sit_at(ann.create(setup={"dealer": 3})).find(".offline p").wait_for()
    for device in (PHONE, SIDEWAYS, LAPTOP):
        visitor.page.set_viewport_size(device["viewport"])
        (banner,) = boxes(visitor, ".offline p")
        others = boxes(visitor, ".felt, .scoreboard li, .bar .tool, h1")
        assert not any(overlap(banner, other) for other in others)
        assert 0 <= banner["left"] < banner["right"] <= device["viewport"]["width"]


def test_each_of_seventeen_cards_can_be_tapped_on_a_phone(visit, ann):
    visitor = visit(ann).sit_at(ann.create("black_maria", options={"pass_count": 1}))
    cards = visitor.cards()
    assert len(cards) == 17
    for card, box in zip(cards, boxes(visitor, ".hand button"), strict=True):
        visitor.page.touchscreen.tap(box["left"] + 16, box["top"] + 24)
        visitor.find(f'.raised[data-key="{card}"]').wait_for()


def test_one_long_name_does_not_cut_the_short_ones_on_the_scoreboard(visit, anyone):
    player = anyone.sign_up(LONG_NAME)
    game = advance(player, player.create(options={"partners": False, "deals": 1}))
    visitor = visit(device=DESKTOP).open(f"replay/{game['id']}?at=20&invite={game['invite']}")
    visitor.find(".scoreboard").wait_for()
    cut = visitor.find(".scoreboard .name").evaluate_all(
        "(all) => all.map((one) => one.scrollWidth > one.clientWidth)"
    )
    assert cut == [True, False, False, False]
