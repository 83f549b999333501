"""Until a challenge closes, nothing shows its seed, or a board to someone who has not played it."""

import json
import logging
import re
from hashlib import sha256
from types import SimpleNamespace

import pytest

from service.admin.export import export
from service.admin.progress import unwatched
from service.features.webhooks.outbox import Outbox
from tests.service.api.scenes import at, cards_in, frames, pointers, replayed
from tests.service.features.challenges.entrants import (
    begin,
    board,
    call_off,
    catch_up,
    challenge_by,
    of,
    play,
    secrets_of,
)
from tests.support.api import OPERATOR_KEY, Client, ok, refused
from tests.support.sockets import all_that_is_told

pytestmark = pytest.mark.slow


# They would end the sweep early, or make the caller one who is playing the board.
LEFT_OUT = ("deleteMe", "playChallenge")


@pytest.fixture
def api(api_with):
    return api_with(webhook_url="http://127.0.0.1:9/never-sent", webhook_secret="whsec_" + "A" * 32)


@pytest.fixture
def scene(api, ann, ben, cat):
    """Cat made it. Ann has played boards 1 and 2, is playing 3, and has a replay and a fork of 2."""
    made = challenge_by(cat, "hearts", boards=3, closes_in_seconds=600)
    games = [call_off(ann, made), play(api, ann, made), begin(ann, made)]
    catch_up(api)
    replay = replayed(api, ann, {"game_id": games[1]["id"]})
    fork = ok(ann.post(at(games[1], "/forks"), {"at": 3}), 201)
    hands = [api.store.games.entries(game["id"])[2].event.hands for game in games]
    seed, secret = secrets_of(api, made)
    seeds = [seed, *(sha256(f"{seed}:{n}".encode()).hexdigest() for n in (1, 2, 3))]
    return SimpleNamespace(
        made=made, games=games, replay=replay, fork=fork, hands=hands, seeds=seeds, secret=secret, owner=ann
    )


def sweep(api, caller, scene, games, methods=("GET", "POST", "PATCH", "DELETE")):
    """Every operation's answers, about these games where it takes one, as `(operation, game, response)`."""
    known = {"challenge_id": scene.made["id"], "replay_id": scene.replay["id"], "player_id": scene.owner.id}
    known |= {"seat": 0, "board": 2, "variant": "hearts"}
    for rule in api.app.url_map.iter_rules():
        spec = getattr(api.app.view_functions[rule.endpoint], "operation", None)
        if spec is None or spec.id in LEFT_OUT:
            continue
        for method in rule.methods & set(methods):
            for game in games if "game_id" in rule.arguments or spec.id == "createReplay" else [None]:
                values = known | {"game_id": game and game["id"]}
                path = re.sub(r"<(?:.*?:)?(\w+)>", lambda m, v=values: str(v.get(m[1], "x")), rule.rule)
                body = {"game_id": game["id"], "analyse": True} if spec.id == "createReplay" else spec.example
                query = {"invite": "None", "each_view": "true", "log": "true", "limit": 200, "at": 3}
                with api.app.test_client().open(
                    path, method=method, json=body, headers=caller.headers, query_string=query
                ) as answer:
                    streams = answer.mimetype == "text/event-stream"
                    text = next(iter(answer.response)).decode() if streams else answer.text
                    yield spec.id, game, SimpleNamespace(status=answer.status_code, text=text)
    for game in games if "GET" in methods else ():
        told = all_that_is_told(api, caller, game)
        yield "socket", game, SimpleNamespace(status=told[1]["status"], text=json.dumps(told))


def shows(text, hands):
    squeezed = text.replace(" ", "")
    return [json.dumps(hand).replace(" ", "") in squeezed for hand in hands]


def test_no_operation_shows_a_board_to_one_who_has_not_played_it(api, scene, ben, cat):
    assert api.app.view_functions["players.delete_me"].operation.id in LEFT_OUT
    playing, acting = api.sign_up("Dan"), api.sign_up("Eve")
    quitter = api.sign_up("Fay")
    play(api, ben, scene.made)
    call_off(playing, scene.made), call_off(quitter, scene.made), call_off(quitter, scene.made)
    begin(playing, scene.made)
    callers = {
        "nobody": api,
        "its maker": cat,
        "one who has played another board": ben,
        "one who is playing this board": playing,
        "one who has called this board off": quitter,
        "the operator, as a player": Client(api.http, OPERATOR_KEY, headers={"Tricklog-Player": acting.id}),
    }
    hidden = [*scene.games[1:], scene.fork]
    for who, caller in callers.items():
        refused(caller.get(of(scene.made, "/boards/2")), 403, "forbidden")
        answers = list(sweep(api, caller, scene, hidden))
        assert len({name for name, _, _ in answers}) > 40
        for name, game, answer in answers:
            assert not game or answer.status in (401, 403, 404), (who, name)
            assert not any(shows(answer.text, [*scene.hands[1], *scene.hands[2]])), (who, name)
            texts = [*scene.seeds, scene.secret, *(game["id"] for game in hidden)]
            assert not any(text in answer.text for text in texts), (who, name)


def test_those_who_may_see_a_board_are_shown_no_seed_and_no_deal_in_play(
    api, scene, ann, ben, operator, reader
):
    call_off(ben, scene.made), play(api, ben, scene.made, style=2), call_off(ben, scene.made)
    for caller in (ann, ben, operator, reader):
        answers = sweep(api, caller, scene, [*scene.games, scene.fork], ("GET",))
        text = "".join(answer.text for _, _, answer in answers)
        assert all(shows(text, scene.hands[1]))
        assert shows(text, scene.hands[2]) == [caller is ann, False, False, False]
        assert not any(secret in text for secret in (*scene.seeds, scene.secret))
    refused(ben.get(at(scene.games[2])), 404, "not_found")


def test_after_the_close_all_may_read_but_the_bots_secret_stays_hidden(api, scene, ann, cat, operator):
    api.wait(600)
    for caller in (api, cat, ann, operator):
        answers = sweep(
            api, caller, scene, scene.games[:2], ("GET",) if caller is operator else ("GET", "POST")
        )
        text = "".join(answer.text for _, _, answer in answers)
        assert scene.seeds[0] in text and all(shows(text, scene.hands[1]))
        assert scene.secret not in text
    refused(cat.get(at(scene.games[2])), 404, "not_found")


def test_no_export_webhook_or_log_line_holds_a_seed(api, caplog, request, tmp_path):
    caplog.set_level(logging.DEBUG)
    scene = request.getfixturevalue("scene")
    export(api.services, tmp_path / "export", 0, None, unwatched)
    exported = (tmp_path / "export").read_text()
    webhooks = "".join(Outbox(api.store.client).load(id_).body for id_ in Outbox(api.store.client).ids())
    assert scene.games[1]["id"] in exported and scene.games[1]["id"] in webhooks
    assert not cards_in(webhooks + caplog.text) and not any(shows(exported, scene.hands[2]))
    assert not any(secret in exported + webhooks + caplog.text for secret in (*scene.seeds, scene.secret))


def test_a_board_in_play_gives_its_own_player_no_way_to_the_other_hands(api, scene, ann):
    game = scene.games[2]
    replay = replayed(api, ann, {"game_id": game["id"]})
    assert not cards_in(json.dumps([replay, frames(ann, replay), ok(ann.get(at(game, "/log")))]))
    for path in (at(game, "/forks"), f"/v1/replays/{replay['id']}/forks"):
        assert pointers(ann.post(path, {"at": 3})) == ["/at"]
        assert ok(ann.post(path, {"at": 2}), 201)["hand"] != game["hand"]
    for rest in ("/hint", "/undo"):
        refused(ann.post(at(game, rest)), 403, "forbidden")


@pytest.mark.parametrize("stay", [600, 0], ids=["in Redis", "archived"])
def test_one_who_has_played_may_read_replay_and_fork_the_others_games(api_with, stay):
    api = api_with(archive_after_seconds=stay)
    ann, ben = api.sign_up("Ann"), api.sign_up("Ben")
    made = challenge_by(ann)
    game = play(api, ann, made)
    play(api, ben, made)
    api.hand_over()
    assert game["id"] in [row["game_id"] for row in board(ben, made)["items"]]
    assert ben.view(game, after=game["version"], wait=0.05)["you"] is None
    assert replayed(api, ben, {"game_id": game["id"]})["valid"]
    fork = ok(ben.post(at(game, "/forks"), {"at": 3}), 201)
    assert (fork["practice"], fork["challenge_id"]) == (True, None)
    assert api.store.games.load(fork["id"]).game.created.bot_seed is None
    assert fork["hand"] == ann.view(game, at=3)["hand"]


def test_nobody_can_be_invited_to_a_fork_until_the_close(api, scene, ann):
    seats = [{"kind": "me"}, {"kind": "open"}, {"kind": "bot"}, {"kind": "bot"}]
    ok(ann.delete(at(scene.fork)), 204)
    of_fork = replayed(api, ann, {"game_id": scene.fork["id"]})
    paths = [at(scene.games[1]), at(scene.fork), *(f"/v1/replays/{r['id']}" for r in (scene.replay, of_fork))]
    for path in paths:
        refused(ann.post(f"{path}/forks", {"at": 3, "seats": seats}), 403, "forbidden")
        assert ok(ann.post(f"{path}/forks", {"at": 3}), 201)["invite"] is None
    aided = ok(ann.post(f"{paths[0]}/forks", {"at": 3, "aids": True}), 201)
    api.play(aided, ann, until=lambda view: view["phase"] == "playing")
    assert ok(ann.post(at(aided, "/undo")), 201)["invite"] is None
    api.wait(600)
    assert ok(ann.post(f"{paths[0]}/forks", {"at": 3, "seats": seats}), 201)["invite"]
