"""The later house rules and tables, and deals given as text, through the API."""

from tests.domain.logs.written import DEAL, EAST, NORTH, NORTHS_CARDS, SOUTH, WEST, written_log
from tests.service.api.scenes import at, events, replayed
from tests.support.api import ok, refused

LATER = {"pass_direction": "across", "queen_breaks": True, "moon": "best", "exact_target": True}


def faults(response):
    return {e["pointer"]: e["detail"] for e in refused(response, 422, "invalid_request")["errors"]}


def test_a_preset_deal_may_be_text_and_a_bad_one_is_pointed_at(api, ann):
    for deal in (f"W:{WEST} {NORTH} {EAST} {SOUTH}", [" ".join(NORTHS_CARDS), EAST, SOUTH, WEST]):
        assert ann.create(setup={"deals": [deal]})["hand"] == NORTHS_CARDS
    for deal, pointer, words in (
        (DEAL.replace("42.T97", "Q2.T97"), "/setup/deals/1", "QS (seat 0 and seat 2)"),
        (DEAL.replace("..", "."), "/setup/deals/1", "Seat 1 (East): A PBN hand has 4 suits"),
        (f"N:{NORTH} {EAST} {SOUTH}", "/setup/deals/1", "this has 3"),
        ([NORTH, EAST, SOUTH, WEST[1:]], "/setup/deals/1/3", "A PBN hand has 4 suits"),
    ):
        body = {"variant": "spades", "setup": {"deals": [DEAL, deal]}}
        assert words in faults(ann.post("/v1/games", body))[pointer]
    nil = {"type": "bid_made", "seat": "N", "bid": "nil"}
    assert replayed(api, ann, {"log": {"events": written_log(DEAL, nil)}})["valid"]


def test_the_first_event_a_view_and_a_result_show_every_option(api, ann):
    game = api.play(ann.create("hearts", "me bot bot", options={"deals": 1, "queen_breaks": True}), ann)
    recorded = events(ann, game)[0]["options"]
    assert (recorded["queen_breaks"], recorded["exact_target"]) == (True, False)
    assert game["options"] == recorded
    assert ok(ann.get(at(game, "/result")))["options"] == game["options"]


def test_six_play_hearts_by_the_later_rules_and_a_replay_fork_and_rematch_keep_them(api, ann):
    game = api.play(ann.create("hearts", "me easy normal bot bot random", options=LATER | {"deals": 1}), ann)
    replay = replayed(api, ann, {"log": ok(ann.get(at(game, "/log")))})
    assert (replay["valid"], replay["shuffle_verified"], replay["scores"]) == (True, True, game["scores"])
    for copy in (ok(ann.post(at(game, "/forks"), {"at": 20}), 201), ok(ann.post(at(game, "/rematch")))):
        assert (len(copy["seats"]), copy["options"]) == (6, game["options"] | LATER)


def test_quick_matches_meet_under_the_same_rules_and_at_the_usual_table(api):
    tables = [
        ok(api.sign_up().post("/v1/matches", {"variant": "hearts", "options": options}))
        for options in ({}, {"queen_breaks": False}, {"queen_breaks": True}, {"queen_breaks": True})
    ]
    ids = [table["id"] for table in tables]
    assert ids[0] == ids[1] != ids[2] == ids[3]
    assert {len(table["seats"]) for table in tables} == {4}


def test_a_players_rated_game_has_no_later_rule_and_four_seats(ann):
    rated = {"variant": "hearts", "rated": True}
    for path in ("/v1/games", "/v1/matches"):
        assert set(faults(ann.post(path, rated | {"options": LATER}))) == {f"/options/{n}" for n in LATER}
    three = [{"kind": kind} for kind in ("me", "bot", "bot")]
    assert "has 4 seats" in faults(ann.post("/v1/games", rated | {"seats": three}))["/seats"]
    assert ann.create("hearts", rated=True, options={"exact_target": False})["rated"]


def test_a_challenge_takes_the_later_rules_that_its_table_can_play(api, ann):
    for path in ("/v1/challenges", "/v1/matches"):
        body = {"variant": "black_maria", "options": {"pass_direction": "across"}}
        assert "not 3" in faults(ann.post(path, body))["/options/pass_direction"]
    options = {"blind_nil": True, "blind_nil_deficit": 0}
    body = {"variant": "spades", "options": options, "boards": 1, "level": "normal"}
    challenge = ok(ann.post("/v1/challenges", body), 201)
    board = ok(ann.post(f"/v1/challenges/{challenge['id']}/games"))
    api.work(board)
    assert board["options"] == challenge["options"] == challenge["options"] | options
    assert ann.view(board)["legal"]["type"] == "blind"
