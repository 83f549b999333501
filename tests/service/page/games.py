"""Games brought to a chosen point through the API, which is much cheaper than through a browser."""

import random

from tests.support.api import a_legal_move, ok
from tests.support.stacked import hands_with, rules_of


def advance(player, game, until=lambda view: False):
    """Play for this player against the bots. The view when `until` holds at their turn, or the game ends."""
    view, rng = player.view(game), random.Random(1)
    while view["status"] == "playing" and not (view["legal"] and until(view)):
        if view["legal"]:
            view = ok(player.move(game, a_legal_move(view, rng)))
        else:
            view = player.view(game, after=view["version"], wait=30)
    return view


def following_suit(player, **more):
    """Spades, with the player last to play to the first trick. They hold 2C and 3C, and a club was led."""
    hands = hands_with(rules_of(), "2C 3C AH -C", "4C 5C 6C 7C 8C 9C TC JC QC KC AC 2S 3S")
    game = player.create(setup={"dealer": 0, "deals": [hands]}, **more)
    return advance(player, game, lambda view: view["phase"] == "playing")


def played_out(player, variant="black_maria", seats=None, seed="replay", **options):
    """The last view of a game against bots, and its log's events."""
    setup = {"seed": seed, "bot_seed": seed}
    game = advance(player, player.create(variant, seats, options=options, setup=setup))
    return game, ok(player.get(f"/v1/games/{game['id']}/log"))["events"]


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def events(player, game, kind):
    return ok(player.get(f"/v1/games/{game['id']}/events", type=kind))["items"]


def plays_of(player, game):
    """The cards that seat 0 has played."""
    return [event["card"] for event in events(player, game, "card_played") if event["seat"] == 0]


def arranged(hand):
    """A hand without top trumps, as the page lays it out."""
    return sorted(hand, key=lambda card: "DCHS".index(card[1]))


def with_friend(host, friend, variant="spades", seats="me open bot bot", **more):
    """A game in which the friend has taken seat 1. The host's view."""
    game = host.create(variant, seats, **more)
    friend.join(game)
    return host.view(game)


def decided(operator, game, winners=(0,)):
    """Finish a game without playing it."""
    ok(operator.post(f"/v1/games/{game['id']}/end", {"winners": winners}))
    return game


def keeping_a_seat(host, friend, **more):
    """Spades, with the seat opposite the host kept for the friend, and one more open."""
    seats = [{"kind": "me"}, {"kind": "open"}, {"kind": "open", "reserved_for": friend.id}, {"kind": "bot"}]
    return ok(host.post("/v1/games", {"variant": "spades", "seats": seats, **more}), 201)


EUCHRE_HANDS = ["JD 9H AD KC TS", "JH AH 9D TD AC", "KH QH KD 9C TC", "AS KS QS JS QD"]


def euchre(people, dealer, calls="", **more):
    """The people's game after these calls. TH is turned, and seat 0 holds the jack of diamonds."""
    setup = {"dealer": dealer, "deals": [[hand.split() for hand in EUCHRE_HANDS]], "turned": ["TH"]}
    game = seated(people, "euchre", setup=setup, **more)
    for call in calls.split():
        move_next(people, game, type="call", call=call)
    return game


def seated(people, variant, **more):
    """A game with these people in its seats, in order."""
    game = people[0].create(variant, "me" + " open" * (len(people) - 1), **more)
    for seat, person in enumerate(people[1:], 1):
        person.join(game, seat=seat)
    return game


def move_next(people, game, **move):
    """This move, or any, by the first person whose turn it is."""
    person = people[people[0].view(game)["to_move"][0]]
    return ok(person.move(game, move or a_legal_move(person.view(game), random.Random(1))))
