import json

import pytest

from tests.domain.logs.samples import RESULTS, bare, document, first
from tests.service.api.scenes import (
    at,
    events,
    finished,
    frames,
    kinds,
    my_bid,
    pointers,
    replayed,
    unchanged,
    waiting,
)
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


def log_of(player, game, **query):
    return ok(player.get(at(game, "/log"), **query))


@pytest.mark.parametrize("variant", ["spades", "black_maria", "dirty_lady", "hearts"])
def test_a_game_replays_to_its_own_result_by_id_and_from_its_exported_log(api, ann, variant):
    game = finished(api, ann, variant)
    log = log_of(ann, game)
    assert (log["format"], log["game_id"], log["names"]) == ("tricklog/1", game["id"], {ann.id: "Ann"})
    for body in ({"game_id": game["id"]}, {"log": log}):
        result = replayed(api, ann, body)
        assert (result["status"], result["progress"], result["error"]) == ("done", 1, None)
        assert result["valid"] is result["shuffle_verified"] is True
        for name in ("version", "scores", "bags", "winners"):
            assert result[name] == game[name]


def as_lines(log):
    return "\r\n".join(map(json.dumps, [{"format": log["format"], "names": log["names"]}, *log["events"]]))


@pytest.mark.parametrize(
    ("written", "encoding"), [(json.dumps, "utf-8-sig"), (as_lines, "utf-16"), (as_lines, "utf-8")]
)
def test_a_file_is_read_as_the_command_line_reads_it(api, ann, written, encoding):
    log = document()
    log["names"] = dict.fromkeys(log["names"], "NAME")
    content = written(log).replace("NAME", "Zoë").encode(encoding)
    replay = ok(ann.post("/v1/replays/files", content=content, key="once"), 202)
    api.replay(replay)
    assert ok(ann.get(f"/v1/replays/{replay['id']}"))["scores"] == RESULTS["spades"]["scores"]
    assert "Zoë" in [seat["name"] for seat in frames(ann, replay)[-1]["view"]["seats"]]
    assert ok(ann.post("/v1/replays/files", content=content, key="once"), 202)["id"] == replay["id"]


def test_a_file_is_analysed_if_the_query_asks(api, ann):
    log = document()
    log["events"] = log["events"][:10]
    replay = ok(ann.post("/v1/replays/files?analyse=true", log), 202)
    api.replay(replay)
    assert ok(ann.get(f"/v1/replays/{replay['id']}"))["analysis"]


def test_a_file_that_cannot_be_read_is_refused_with_its_cause(ann, redis_server):
    causes = {b"": "It is empty.", b'{"events": [\n{},,]}': "line 2", b'{"events": 3}': "but it is 3"}
    with unchanged(redis_server):
        for content, cause in causes.items():
            answer = ann.post("/v1/replays/files", content=content)
            assert cause in refused(answer, 400, "malformed_request")["detail"]
        for content in (b" " * (8 * 2**20 + 1), b"," * 1_000_001):
            answer = ann.post("/v1/replays/files", content=content)
            assert "limit" in refused(answer, 413, "too_large")["detail"]


def test_a_replay_is_queued_and_its_end_is_waited_for(api, ann, redis_server):
    asked = ann.post("/v1/replays", {"log": document()})
    replay, path = ok(asked, 202), asked.headers["Location"]
    assert (replay["status"], replay["valid"], path) == ("queued", None, f"/v1/replays/{replay['id']}")
    refused(ann.get(f"{path}/frames"), 409, "replay_not_done")
    with waiting(redis_server, "replay", replay["id"], lambda: ann.get(path, wait=30)) as answer:
        api.replay(replay)
        assert ok(answer.result())["scores"] == RESULTS["spades"]["scores"]
    (key,) = redis_server.client.keys("*:replay:*")
    assert 6.9 * 86400 < redis_server.client.ttl(key) <= 7 * 86400


def test_only_its_requester_sees_a_replay(api, ann, ben, operator):
    path = "/v1/replays/" + replayed(api, ann, {"log": document()})["id"]
    for rest in ("", "/frames"):
        refused(api.get(path + rest), 401, "unauthenticated")
        for other in (ben, operator):
            refused(other.get(path + rest), 404, "not_found")
    refused(ben.post(f"{path}/forks", {"at": 3}), 404, "not_found")


def test_a_private_game_is_replayed_only_with_its_invite(api, ann, ben):
    game = finished(api, ann)
    refused(ben.post("/v1/replays", {"game_id": game["id"]}), 404, "not_found")
    assert replayed(api, ben, {"game_id": game["id"]}, invite=game["invite"])["valid"]


def test_frames_are_the_spectators_views_with_every_hand(api, ann):
    game = finished(api, ann, "dirty_lady")
    replay = replayed(api, ann, {"game_id": game["id"]})
    found = frames(ann, replay)
    assert [frame["event"] for frame in found] == log_of(ann, game)["events"]
    for frame in found[2:]:
        assert frame["hands"][0] == ann.view(game, at=frame["seq"])["hand"]
        assert frame["view"] == api.view(game, at=frame["seq"], invite=game["invite"])
    page = ok(ann.get(f"/v1/replays/{replay['id']}/frames", after=10, limit=5))
    assert (page["items"], page["next"]) == (found[10:15], "15")


def test_a_log_of_only_deals_and_moves_is_completed_and_may_stop_anywhere(api, ann):
    moves = bare(document("hearts")["events"])
    whole, part = (replayed(api, ann, {"log": {"events": kept}}) for kept in (moves, moves[:10]))
    assert (whole["scores"], whole["shuffle_verified"]) == (RESULTS["hearts"]["scores"], None)
    assert (part["valid"], part["winners"]) == (True, [])
    assert kinds(frame["event"] for frame in frames(ann, part))[-1] == "trick_won"


def test_a_tampered_log_gets_its_first_wrong_event_and_no_analysis(api, ann):
    log = document()
    scored = first(log, "deal_scored")
    scored["scores"][0] += 10
    result = replayed(api, ann, {"log": log, "analyse": True})
    assert (result["status"], result["valid"], result["analysis"]) == ("done", False, [])
    assert (result["error"]["seq"], result["error"]["code"]) == (scored["seq"], "mismatch")
    assert frames(ann, result)[-1]["seq"] == scored["seq"] - 1


def test_a_log_whose_first_event_is_wrong_has_no_frames_and_no_fork(api, ann):
    result = replayed(api, ann, {"log": {"events": [{"type": "game_created", "variant": "snap"}]}})
    assert (result["error"]["code"], frames(ann, result)) == ("invalid_event", [])
    assert pointers(ann.post(f"/v1/replays/{result['id']}/forks", {"at": 1})) == ["/at"]


def test_text_that_is_half_a_character_or_a_vast_number_breaks_no_answer(api, ann):
    log = document()
    log |= {"game_id": "\ud800", "names": dict.fromkeys(log["names"], "\udfff") | {"\ud800": "x"}}
    first(log, "card_played")["card"] = "\ud800"
    first(log, "card_played")["seq"] = 10**30
    replay = ok(ann.post("/v1/replays", content=json.dumps({"log": log})), 202)
    api.replay(replay)
    assert ok(ann.get(f"/v1/replays/{replay['id']}"))["error"]["code"] == "invalid_event"
    assert frames(ann, replay)


def test_an_analysis_judges_each_decision_that_had_a_choice(api, ann):
    game = finished(api, ann, "black_maria")
    moves = [event for event in events(ann, game) if "by" in event][:8]
    log = {"events": log_of(ann, game)["events"][: moves[-1]["seq"]]}
    analysis = replayed(api, ann, {"log": log, "analyse": True})["analysis"]
    assert [(entry["seq"], entry["move"]["type"]) for entry in analysis[:4]] == [
        *((move["seq"], "pass") for move in moves[:3]),
        (moves[3]["seq"], "play"),
    ]
    assert all(entry["loss"] >= 0 for entry in analysis)


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("text", "log"),
        ({"id": "a"}, "events"),
        ({"events": []}, "event"),
        ({"format": "tricklog/2"}, "tricklog/2"),
    ],
)
def test_what_is_not_a_log_is_refused_with_its_cause(ann, redis_server, log, cause):
    with unchanged(redis_server):
        (fault,) = refused(ann.post("/v1/replays", {"log": log}), 422, "invalid_request")["errors"]
    assert fault["pointer"] == "/log" and cause in fault["detail"]


def test_a_log_of_too_many_deals_is_refused_at_once(ann):
    log = {"events": [{"type": "game_created"}, *[{"type": "deal_started"}] * 201]}
    assert "200" in refused(ann.post("/v1/replays", {"log": log}), 413, "too_large")["detail"]


def test_a_replay_is_of_a_game_or_a_log_and_not_both(ann):
    for body in ({}, {"game_id": my_bid(ann)["id"], "log": document()}):
        assert pointers(ann.post("/v1/replays", body)) == ["/game_id"]
