"""Each route that reads a game, for each kind of viewer: no deal in play, deal to come or live seed."""

import json
from hashlib import sha256

import pytest

from domain.dealing.shuffle import deal_from_seed
from tests.service.api.euchre_table import HANDS, HIDDEN, TURNED, call, discard, seated
from tests.service.api.scenes import at, cards_in, events, finished, frames, kinds, pointers, replayed
from tests.service.features.tournaments import club
from tests.support.api import ok
from tests.support.sockets import all_that_is_told
from tests.support.stacked import rules_of

pytestmark = pytest.mark.slow


VIEWERS = ["player", "creator", "invited", "operator", "nobody"]
PRESETS = [deal_from_seed(rules_of("hearts"), "presets", number, 0)[0] for number in range(3)]
SETUPS = {"shuffled": {}, "preset": {"deals": PRESETS}, "seeded": {"seed": "a guessable seed"}}


@pytest.fixture
def scene(api, ann, ben, cat, operator):
    """Makes a game of Hearts that Ann watches and Ben plays. Gives it, and the viewers with their queries."""

    def make(deal, **setup):
        game = ann.create("hearts", "open random random random", setup=setup, options={"target": 0})
        ben.join(game)
        api.play(game, ben, until=lambda view: view["deal"] == deal and view["phase"] == "playing")
        invite = {"invite": game["invite"]}
        viewers = [(ben, {}), (ann, {}), (cat, invite), (operator, {}), (api, invite)]
        return game, dict(zip(VIEWERS, viewers, strict=True))

    return make


def all_that_is_read(api, viewer, game, query):
    """Every answer about the game that this viewer can get."""
    view, log = viewer.view(game, **query), ok(viewer.get(at(game, "/log"), **query))
    found = [view, log, events(viewer, game, view="true", **query)]
    found += [viewer.view(game, at=seq, **query) for seq in range(1, view["version"] + 1, 3)]
    found += [
        ok(viewer.get(at(game, "/frames"), limit=200, **query)),
        viewer.get(at(game, "/result"), **query).json(),
    ]
    found.append(ok(viewer.get(at(game, "/presence"), **query)))
    found += [events(viewer, game, each_view="true", **query), all_that_is_told(api, viewer, game, **query)]
    found += [viewer.get(at(game, "/players"), **query).json(), ok(viewer.get("/v1/rooms"))]
    streams = [(at(game, "/stream"), query), (at(game, "/stream"), query | {"notices": "true"})]
    streams.append((at(game, "/stream"), query | {"each_view": "true"}))
    for path, asked in streams + [("/v1/players/me/stream", {})] * bool(viewer.id):
        with api.app.test_client().get(path, headers=viewer.headers, query_string=asked) as stream:
            found.append(next(iter(stream.response)).decode())
    if viewer.token:
        replay = replayed(api, viewer, {"game_id": game["id"]}, **query)
        found += [replay, frames(viewer, replay)]
        assert replay["version"] == len(log["events"])
    if viewer.id:
        last = len(log["events"])
        assert pointers(viewer.post(at(game, "/forks"), {"at": last + 1}, params=query)) == ["/at"]
        found += [ok(viewer.get("/v1/games")), viewer.get(at(game, "/rematch"), **query).json()]
        found.append(viewer.post("/v1/reports", {"game_id": game["id"], "seat": 3, "reason": "other"}).json())
        found.append(ok(viewer.get("/v1/players/me/blocks")))
    elif viewer.token:
        found += [
            ok(viewer.get(f"/v1/{path}")) for path in ("games", "players", "reports", "activity", "status")
        ]
        for player in ok(viewer.get("/v1/players"))["items"]:
            found.append(ok(viewer.get("/v1/games", player_id=player["id"])))
            found.append(ok(viewer.get(f"/v1/players/{player['id']}/companions")))
    return json.dumps(found)


@pytest.mark.parametrize("who", VIEWERS)
def test_in_the_first_deal_no_card_is_named_but_ones_own_and_those_played(api, scene, who):
    game, viewers = scene(1, deals=PRESETS)
    viewer, query = viewers[who]
    view = viewer.view(game, **query)
    entitled = {*view["hand"], *view["passed"], *(play["card"] for play in view["trick"])}
    assert bool(view["hand"]) == (who == "player")
    text = all_that_is_read(api, viewer, game, query)
    assert cards_in(text) == entitled
    assert api.store.games.load(game["id"]).game.created.seed not in text


@pytest.mark.parametrize("who", VIEWERS)
@pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)
def test_later_only_the_scored_deals_are_open(api, scene, who, setup):
    game, viewers = scene(2, **setup)
    viewer, query = viewers[who]
    text, secret = all_that_is_read(api, viewer, game, query), api.store.games.load(game["id"]).game
    deals = [e.event.hands for e in api.store.games.entries(game["id"]) if e.event.type == "deal_started"]
    assert all(json.dumps(hand) in text for hand in deals[0])
    hidden = [*deals[1][who == "player" :], *secret.deal.hands[1:], *map(secret.rules.sort, PRESETS[2])]
    assert not any(json.dumps(hand) in text for hand in hidden)
    assert secret.created.seed not in text
    assert kinds(ok(viewer.get(at(game, "/log"), **query))["events"])[-1] == "deal_scored"
    assert (game["invite"] in text) == (who in ("player", "creator"))


@pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)
def test_a_fork_shuffles_anew_the_deal_that_is_in_play(api, scene, ben, setup):
    game, _ = scene(2, **setup)
    last, live = len(ok(ben.get(at(game, "/log")))["events"]), events(ben, game, type="deal_started")[1]
    replay = replayed(api, ben, {"game_id": game["id"]})
    for path in (at(game, "/forks"), f"/v1/replays/{replay['id']}/forks"):
        forked = ok(ben.post(path, {"at": last}), 201)
        assert forked["deal"] == 2
        assert forked["hand"] != live["hand"]


def test_neither_a_kick_nor_an_ending_answers_with_a_card(api, ann, ben, cat, operator):
    game = ann.create("hearts", "open open random random")
    ben.join(game)
    cat.join(game)
    api.wait(120)
    answers = [caller.post(at(game, "/kick"), {"seat": 0}) for caller in (ann, operator)]
    answers.append(operator.post(at(game, "/end"), {"winners": [1]}))
    assert not cards_in(json.dumps([ok(answer) for answer in answers]))


def test_a_rooms_table_shows_each_player_only_their_own_hand(api, ann, ben, operator):
    room = ok(operator.put("/v1/rooms/gold", {"variant": "black_maria"}))
    players = (ann, ben, api.sign_up())
    game = [ok(player.post("/v1/matches", {"room": room["name"]})) for player in players][-1]
    assert cards_in(json.dumps(game)) == set(game["hand"]) != set()
    for viewer in (ann, operator, api):
        assert cards_in(all_that_is_read(api, viewer, game, {})) == set(viewer.view(game)["hand"])


def test_a_tournaments_table_shows_each_player_only_their_own_hand(api, ann, operator):
    """Duplicate has its own test, beside the feature's."""
    made = club.tournament_by(ann, "hearts")
    players = club.entrants(api, made, 4)
    club.start(ann, made)
    (game,) = club.tables(ann, made)
    for viewer in (players[0], ann, operator, api):
        about = [club.read(viewer, made, rest) for rest in ("", "/entries", "/rounds/1", "/standings")]
        text = json.dumps([about, ok(viewer.get("/v1/tournaments"))]) + all_that_is_read(
            api, viewer, game, {}
        )
        own = viewer.view(game)["hand"]
        assert (cards_in(text), bool(own)) == (set(own), viewer in players)
        assert api.store.games.load(game["id"]).game.created.seed not in text


def test_a_seed_is_published_at_the_end_unless_it_was_supplied(api, ann):
    game = finished(api, ann)
    assert sha256(game["seed"].encode()).hexdigest() == game["seed_sha256"]
    supplied = finished(api, ann, setup={"seed": "a guessable seed"})
    text = json.dumps([supplied, events(ann, supplied), ok(ann.get(at(supplied, "/log")))])
    assert "guessable" not in text and sha256(b"a guessable seed").hexdigest() not in text


def test_a_game_that_is_called_off_never_shows_its_presets_to_come(api, ann):
    game = ann.create("hearts", "me open bot bot", setup={"deals": PRESETS})
    ok(ann.delete(at(game)), 204)
    replay = replayed(api, ann, {"game_id": game["id"]})
    assert not cards_in(json.dumps([ok(ann.get(at(game, "/log"))), frames(ann, replay), events(ann, game)]))


@pytest.mark.parametrize("variant", ["oh_hell", "whist"])
def test_a_turned_card_is_the_only_one_that_all_see_and_those_to_come_stay_hidden(
    api, ann, ben, operator, variant
):
    rules = rules_of(variant)
    deals, turned = zip(*(deal_from_seed(rules, "presets", n, (n + 2) % 4) for n in (1, 2, 3)), strict=True)
    game = ann.create(
        variant, "me random random random", setup={"dealer": 3, "deals": deals, "turned": turned}
    )
    invite = {"invite": game["invite"]}
    for viewer, query, own in (
        (ann, {}, deals[0][0]),
        (ben, invite, ()),
        (operator, {}, ()),
        (api, invite, ()),
    ):
        assert cards_in(all_that_is_read(api, viewer, game, query)) == {turned[0], *own}


def test_in_euchre_only_the_dealer_sees_the_discard_and_nobody_the_hidden_cards(api, ann, ben, operator):
    game, players = seated(api, ann)
    ok(ann.move(game, call("hearts_alone")))
    ok(players[3].move(game, discard("9D")))
    invite = {"invite": game["invite"]}
    viewers = [(player, {}, hand.split()) for player, hand in zip(players, HANDS, strict=True)]
    for viewer, query, own in (*viewers, (ben, invite, ()), (operator, {}, ())):
        assert cards_in(all_that_is_read(api, viewer, game, query)) == {TURNED, *own, "JH", "JD"}
    api.play(game, *players)
    ended = json.dumps([ok(ann.get(at(game, path))) for path in ("/log", "/frames", "/events", "")])
    assert "9D" in ended and not cards_in(ended) & HIDDEN
