"""A duplicate round gives nothing away until its last table has ended, by any route and to any caller."""

import json
import re
from dataclasses import dataclass
from hashlib import sha256

import pytest

from domain.dealing.shuffle import deal_from_seed
from domain.visibility.webhooks import WEBHOOK_TYPES
from service.features import FEATURES, TOURNAMENTS
from service.features.tournaments import repository
from service.features.webhooks.messages import WebhookMessages
from service.features.webhooks.outbox import Outbox
from service.history.database import DatabaseDown
from service.store.errors import Unavailable
from tests.service.api.scenes import NO_SUCH_ID, at, cards_in, replayed, through
from tests.service.features.tournaments.club import (
    catch_up,
    enter,
    entrants,
    of,
    play,
    read,
    seated,
    start,
    tables,
    tournament_by,
)
from tests.service.features.webhooks.receiver import SECRET
from tests.support.api import OPERATOR_KEY, READER_KEY, Client, ok, refused
from tests.support.going_back import going_back, sqlite_going_back
from tests.support.sockets import all_that_is_told
from tests.support.specification import operations

WITH_ALL_HANDS = {"getLog", "listGameFrames", "createReplay", "forkGame"}
_LAST = ("kickPlayer", "endGame", "leaveSeat", "callOffGame", "deleteReplay", "leaveTournament")
_LAST += ("callOffTournament", "deleteMe")
"""These spoil the scene for those after them."""
_CARD_LIST = re.compile(r'\[(?:\s*"[2-9TJQKA][CDHS]",?)+\s*\]')


@dataclass
class Scene:
    tournament: dict
    players: list
    tables: list
    seed: str
    secrets: list

    def at(self, table):
        return seated(table, self.players)


def round_of(api, organiser, count=8, variant="whist", **more):
    made = tournament_by(organiser, variant, duplicate=True, **more)
    players = entrants(api, made, count)
    start(organiser, made)
    found = tables(organiser, made)
    created = api.store.games.load(found[0]["id"]).game.created
    secret = api.services.history.database.read(lambda db: repository.load(db, made["id"])).tournament.secret
    return Scene(made, players, found, created.seed, [created.seed, created.bot_seed, secret])


def logged(api, table, kind):
    return [entry.event for entry in api.store.games.entries(table["id"]) if entry.event.type == kind]


def requests_about(table, ids):
    """Each operation that can name the table or, with no table, each other one: plain and with each query."""
    known = {"at": 6, "after": 0, "wait": 1, "invite": "null", "type": "deal_started", "variant": "spades"}
    bodies = {
        "createReplay": {"game_id": table and table["id"], "analyse": True},
        "createGame": {"variant": "spades", "seats": [{"kind": "open"}] * 4},  # Dealt, it would have cards.
    }
    for name, (method, path, described) in operations().items():
        if bool(table) == ("{game_id}" in path or name == "createReplay"):
            values = ids | {"game_id": table and table["id"]}
            url = re.sub(r"{(\w+)}", lambda found, v=values: str(v.get(found[1], NO_SUCH_ID)), path)
            body = described.get("requestBody", {}).get("content", {}).get("application/json", {})
            queries = [
                {each["name"]: known.get(each["name"], "true")}
                for each in described.get("parameters", ())
                if each["in"] == "query" and (each["name"] in known or each["schema"]["type"] == "boolean")
            ]
            polls = [{"after": 1, "wait": 1}] * (name == "getGame")
            for query in [{}, *(queries + polls) * (method == "GET")]:
                yield name, table and table["id"], method, url, query, bodies.get(name, body.get("example"))


def all_answers(api, caller, scene, ids):
    """The operation, the table that it names, the status and the text of each."""
    found = []
    for table in scene.tables:
        found.append(("socket", table["id"], None, json.dumps(all_that_is_told(api, caller, table))))
    asked = [each for table in (None, *scene.tables) for each in requests_about(table, ids)]
    assert {name for name, *_ in asked} == set(operations())
    asked.sort(key=lambda each: _LAST.index(each[0]) if each[0] in _LAST else -1)
    client = api.app.test_client()
    for name, game_id, method, url, query, body in asked:
        with client.open(url, method=method, headers=caller.headers, query_string=query, json=body) as answer:
            is_stream = answer.mimetype == "text/event-stream"
            text = (next(iter(answer.response)) if is_stream else answer.data).decode()
            assert answer.status_code < 500, (name, text)
            found.append((name, game_id, answer.status_code, text))
    return found


def card_lists(text):
    return {frozenset(json.loads(found)) for found in _CARD_LIST.findall(text)}


def check_a_caller(api, kind, answers, own_table, dealt, played):
    """`dealt` has the caller's own hands, and `played` the cards that were played at each table."""
    for name, game_id, status, text in answers:
        where = kind, name, game_id == own_table, text[:300]
        if name == "listVariants":  # The rules name cards.
            assert text == api.get("/v1/variants").text
        elif game_id and game_id == own_table:
            assert cards_in(text) <= played[game_id].union(*dealt), where
            if name in WITH_ALL_HANDS:
                assert (status, json.loads(text)["code"]) == (403, "forbidden"), where
            shown = card_lists(re.sub(r'"top_trumps": ?\[[^]]*]', "", text))
            assert all(any(cards <= hand for hand in dealt) for cards in shown), where
        else:
            assert not cards_in(text), where
            assert not (game_id and status) or status >= 400, where


def check_a_key(api, kind, answers, scene, played):
    """They may read the scored deals, but never a table's deal in play."""
    second_deal, _, first_deal = (table["id"] for table in scene.tables)
    in_play = [set(hand) - played[first_deal] for hand in api.store.games.load(second_deal).game.deal.hands]
    for name, game_id, _, text in answers:
        if game_id == first_deal:
            assert cards_in(text) <= played[game_id], (kind, name)
        elif game_id == second_deal:
            assert not any(hand <= cards for hand in in_play for cards in card_lists(text)), (kind, name)
    logs = [text for name, game_id, _, text in answers if name == "getLog" and game_id != first_deal]
    assert {len(card_lists(text)) for text in logs} == {4, 8}


@pytest.mark.slow
def test_no_operation_tells_any_caller_more_than_their_seat_saw(api, redis_server, ann, ben, operator):
    scene = round_of(api, ann, 12, "spades", deals=2)
    second_deal, ended, first_deal = scene.tables
    play(api, second_deal, scene.players, until=lambda view: view["deal"] == 2 and len(view["trick"]) == 2)
    play(api, ended, scene.players)
    play(api, first_deal, scene.players, until=lambda view: len(view["trick"]) == 3)
    removed, latecomer = scene.at(first_deal)[1], api.sign_up()
    ok(ann.delete(of(scene.tournament, f"/entries/{removed.id}")), 204)
    enter(latecomer, scene.tournament)
    catch_up(api, scene.tournament)
    replay = replayed(api, operator, {"game_id": ended["id"]})
    kept = {name: replay[name] for name in ("valid", "version", "scores")}
    api.services.analyses.keep(ended["id"], api.store.games.load(ended["id"]).commit, kept)

    acted_for = scene.at(ended)[1]
    callers = {
        "in the second deal": (scene.at(second_deal)[0], second_deal),
        "at the ended table": (scene.at(ended)[0], ended),
        "in the first deal": (scene.at(first_deal)[0], first_deal),
        "removed": (removed, first_deal),
        "acting": (Client(api.http, OPERATOR_KEY, acted_for.id, {"Tricklog-Player": acted_for.id}), ended),
        "organiser": (ann, None),
        "not seated": (latecomer, None),
        "stranger": (ben, None),
        "nobody": (api, None),
        "operator": (operator, None),
        "reader": (Client(api.http, READER_KEY), None),
    }
    ids = {"tournament_id": scene.tournament["id"], "round": 1, "replay_id": replay["id"], "seat": 0}
    ids |= {"player_id": acted_for.id, "variant": "spades", "board": 1}
    played = {t["id"]: {event.card for event in logged(api, t, "card_played")} for t in scene.tables}
    for kind, (caller, table) in callers.items():
        with going_back(redis_server), sqlite_going_back(api.services.history.database.file):
            answers = all_answers(api, caller, scene, ids)
        assert not any(secret in text for *_, text in answers for secret in scene.secrets), kind
        if kind in ("operator", "reader"):
            check_a_key(api, kind, answers, scene, played)
            continue
        deals = logged(api, table, "deal_started") if table else []
        dealt = [set(deal.hands[caller.view(table)["you"]]) for deal in deals]
        check_a_caller(api, kind, answers, table and table["id"], dealt, played)
        told = card_lists("".join(text for name, *_, text in answers if name == "socket"))
        assert all(hand in told for hand in dealt), kind


def is_open(caller, table):
    """Whether they can read, replay and fork it. They can do all of that, or none."""
    answers = [caller.get(at(table, rest)) for rest in ("/log", "/frames")]
    answers += [
        caller.post("/v1/replays", {"game_id": table["id"]}),
        caller.post(at(table, "/forks"), {"at": 3}),
    ]
    (succeeded,) = {answer.is_success for answer in answers}
    assert succeeded or not any(cards_in(answer.text) for answer in answers)
    return succeeded


def assert_sealed(scene, *others):
    first = scene.tables[0]
    own, neighbour = scene.at(first)[0], scene.at(scene.tables[1])[0]
    assert not any(is_open(caller, first) for caller in (own, neighbour, *others))
    refused(neighbour.get(at(first)), 404, "not_found")
    shown = read(own, scene.tournament, "/rounds/1")
    assert (shown["sealed"], shown["seed"], own.view(first)["seed"]) == (True, None, None)


def test_afterwards_everyone_can_replay_every_table_and_the_seed_gives_the_deals(api, ann, ben):
    scene = round_of(api, ann, deals=2)
    promised = read(api, scene.tournament, "/rounds/1")["seed_sha256"]
    for style, table in enumerate(scene.tables):
        assert_sealed(scene, ann, ben)
        play(api, table, scene.players, style)
        catch_up(api, scene.tournament)
    start(ann, scene.tournament)
    seed = read(api, scene.tournament, "/rounds/1")["seed"]
    assert sha256(seed.encode()).hexdigest() == promised
    for table in scene.tables:
        assert all(is_open(caller, table) for caller in (ann, ben, scene.at(scene.tables[0])[0]))
        replay = replayed(api, ann, {"game_id": table["id"]})
        assert (replay["valid"], replay["scores"]) == (True, api.view(table)["scores"])
        deals = [e for e in ok(api.get(at(table, "/log")))["events"] if e["type"] == "deal_started"]
        rules = api.store.games.load(table["id"]).game.rules
        shuffled = [deal_from_seed(rules, seed, deal["deal"], deal["dealer"])[0] for deal in deals]
        assert [[*map(set, deal["hands"])] for deal in deals] == [[*map(set, hands)] for hands in shuffled]
        assert len(deals) == 2
    following = tables(ann, scene.tournament, 2)[0]
    assert not is_open(seated(following, scene.players)[0], following)
    assert read(api, scene.tournament, "/rounds/2")["seed_sha256"] != promised


@pytest.mark.parametrize("variant", ["spades", "hearts", "euchre"])
def test_what_others_can_read_does_not_depend_on_how_a_table_plays(api, ann, variant):
    scene = round_of(api, ann, variant=variant)
    table, neighbour = scene.tables[0], scene.at(scene.tables[1])[0]

    def as_others_see_it():
        shown = [tables(caller, scene.tournament)[0] | {"status": None} for caller in (neighbour, ann, api)]
        shown += [ok(neighbour.get(f"/v1/players/{player.id}/stats")) for player in scene.at(table)]
        return [*shown, read(neighbour, scene.tournament, "/standings")]

    before = as_others_see_it()
    for until in (lambda view: view["last_trick"], lambda view: False):
        play(api, table, scene.players, until=until)
        catch_up(api, scene.tournament)
        assert as_others_see_it() == before
    assert read(scene.at(table)[0], scene.tournament, "/rounds/1")["you"]["winners"]


def test_a_refused_card_does_not_tell_who_holds_it_and_there_is_no_hint_or_undo(api, ann):
    scene = round_of(api, ann)
    table = scene.tables[0]
    mover = next(player for player in scene.at(table) if player.view(table)["legal"])
    hands = api.store.games.load(table["id"]).game.deal.hands
    theirs = [hand[0] for seat, hand in enumerate(hands) if seat != mover.view(table)["you"]]
    problems = [mover.move(table, {"type": "play", "card": card}) for card in theirs]
    assert {(each.status_code, each.json()["rule"]) for each in problems} == {(422, "card_not_in_hand")}
    assert all(cards_in(each.text) <= {card} for each, card in zip(problems, theirs, strict=True))
    for aid in ("/hint", "/undo"):
        refused(mover.post(at(table, aid)), 403, "forbidden")


@pytest.mark.parametrize("how", ["everyone_left", "idle", "operator", "decision", "voided", "archived"])
def test_a_table_stays_sealed_however_it_ends(api, ann, operator, how):
    scene = round_of(api, ann)
    table = scene.tables[0]
    if how == "everyone_left":
        for seat, player in enumerate(scene.at(table)):
            ok(player.delete(at(table, f"/seats/{seat}")), 204)
    elif how == "idle":
        while operator.view(table)["status"] == "playing":
            api.wait(61)
            api.work(table)
    else:
        ok(operator.post(at(table, "/end"), {} if how == "operator" else {"winners": [0]}))
    if how == "voided":
        ok(operator.post(at(table, "/void")))
    catch_up(api, scene.tournament)
    if how == "archived":
        api.wait(api.settings.archive_after_seconds + 1)
        catch_up(api, scene.tournament)
        assert not api.store.games.existing([table["id"]])
    assert operator.view(table)["reason"] == ("decision" if how in ("voided", "archived") else how)
    assert_sealed(scene, ann)


@pytest.mark.parametrize("called_off", [False, True])
def test_to_force_or_call_off_opens_no_table_until_it_has_ended_the_last(api, ann, monkeypatch, called_off):
    scene, execute = round_of(api, ann), api.services.games.execute

    def fail_at_the_second(stored, *more):
        if stored.id == scene.tables[1]["id"]:
            raise Unavailable("Gone.")
        return execute(stored, *more)

    with monkeypatch.context() as patch:
        patch.setattr(api.services.games, "execute", fail_at_the_second)
        made = scene.tournament
        answer = ann.delete(of(made)) if called_off else ann.post(of(made, "/rounds"), {"force": True})
        refused(answer, 503, "unavailable")
    assert [table["status"] == "playing" for table in tables(ann, made)] == [False, True]
    assert_sealed(scene, ann)
    catch_up(api, made) if called_off else start(ann, made, force=True)
    assert all(is_open(ann, table) for table in scene.tables)


def test_it_stays_sealed_without_the_feature_or_the_database(api, api_with, ann, monkeypatch):
    scene = round_of(api, ann)
    play(api, table := scene.tables[0], scene.players)
    callers = ann, scene.at(table)[0]
    monkeypatch.setattr("tricklog.wiring.FEATURES", [each for each in FEATURES if each is not TOURNAMENTS])
    without = api_with()
    assert not any(is_open(through(without, caller), table) for caller in callers)

    def down(*_):
        raise DatabaseDown("Gone.")

    monkeypatch.setattr(api.services.history.database, "_run", down)
    assert not any(is_open(caller, table) for caller in callers)
    assert scene.at(scene.tables[1])[0].view(scene.tables[1])["hand"]


def test_an_end_that_a_failover_could_take_back_opens_nothing(api, ann, redis_server, monkeypatch):
    scene = round_of(api, ann)
    play(api, scene.tables[0], scene.players)
    catch_up(api, scene.tournament)
    with going_back(redis_server), monkeypatch.context() as patch:
        play(api, scene.tables[1], scene.players)
        patch.setattr(api.store.handover, "lasting", lambda games: [])
        refused(ann.post(of(scene.tournament, "/rounds")), 503, "unavailable")
    assert tables(ann, scene.tournament)[1]["status"] == "playing"
    assert_sealed(scene, ann)


def test_a_table_that_redis_loses_after_its_round_is_not_played_again_with_open_cards(api, ann, redis_server):
    scene = round_of(api, ann)
    with going_back(redis_server):
        ended = [play(api, table, scene.players, style) for style, table in enumerate(scene.tables)]
        catch_up(api, scene.tournament)
    catch_up(api, scene.tournament)
    assert [scene.at(table)[0].view(table) for table in scene.tables] == ended
    assert all(is_open(ann, table) for table in scene.tables)


def test_no_webhook_has_a_card_or_a_secret(api_with):
    api = api_with(webhook_url="https://studio.test/", webhook_secret=SECRET, webhook_events=WEBHOOK_TYPES)
    scene = round_of(api, api.sign_up())
    play(api, scene.tables[0], scene.players)
    catch_up(api, scene.tournament)
    outbox, messages = Outbox(api.store.client), api.services.of(WebhookMessages)
    stored = [outbox.load(id_) for id_ in outbox.ids()]
    told = [json.loads((messages.prepare(each) or each).body) for each in stored]
    assert {"round.started", "game.started", "turn.started", "game.ended"} <= {each["type"] for each in told}
    text = json.dumps(told)
    assert not cards_in(text) and not any(secret in text for secret in scene.secrets)
