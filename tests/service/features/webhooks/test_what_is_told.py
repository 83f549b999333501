"""Which webhooks a game gives rise to, and what is in them."""

import pytest

from tests.support.api import a_legal_move, ok

pytestmark = pytest.mark.slow


MOVES = ("bid_made", "cards_passed", "card_played")


@pytest.fixture
def settings():
    return {"webhook_events": ("game.started", "turn.started", "game.ended")}


@pytest.fixture
def told(heard):
    """A game's messages since the last call, as (type, player ids)."""
    return lambda game: [
        (m["type"], m["data"]["player_ids"]) for m in heard() if m["data"]["game_id"] == game["id"]
    ]


@pytest.mark.parametrize(("variant", "blind"), [("spades", False), ("spades", True), ("hearts", False)])
def test_a_whole_game_tells_of_its_start_each_human_turn_and_its_end(
    api, ann, ben, post, receiver, variant, blind
):
    options, setup = ({"blind_nil": True}, {"scores": [0, 200]}) if blind else ({}, None)
    seats = "me random open random"
    game = ann.create(variant, seats, options={"deals": 2, **options}, setup=setup, turn_seconds=600)
    ben.join(game)
    end = api.play(game, ann, ben)
    post.send_due()

    started, *turns, ended = messages = receiver.taken()
    assert (started["type"], started["data"]["player_ids"]) == ("game.started", [ann.id, ben.id])
    assert (ended["type"], ended["data"]["player_ids"]) == ("game.ended", [ann.id, ben.id])
    assert (ended["data"]["version"], ended["data"]["deadline"]) == (end["version"], None)
    events = ok(ann.get(f"/v1/games/{game['id']}/events"))["items"]
    for seat, player in ((0, ann), (2, ben)):
        cues = [turn for turn in turns if player.id in turn["data"]["player_ids"]]
        assert len(cues) == sum(event["type"] in MOVES and event["seat"] == seat for event in events)
        for cue in cues:
            view = player.view(game, at=cue["data"]["version"])
            assert view["legal"] and cue["type"] == "turn.started"
            assert (cue["timestamp"], cue["data"]["deadline"]) == (view["updated_at"], view["deadline"])
    # Each of these values is checked above to be an id, a time or a number, so none holds a card.
    assert {tuple(sorted(m)) for m in messages} == {("data", "timestamp", "type")}
    result = ended["data"].pop("result")
    assert result == ok(ann.get(f"/v1/games/{game['id']}/result"))
    assert {" ".join(sorted(m["data"])) for m in messages} == {
        "deadline game_id metadata player_ids room tournament_id version"
    }
    assert len(receiver.attempts) == len(messages) and not post.waiting()


def test_all_who_must_pass_are_told_together_and_not_again_when_one_of_them_has(ann, ben, told):
    game = ann.create("hearts", "me bot open bot")
    assert told(game) == []
    view = ben.join(game)
    assert told(game) == [("game.started", [ann.id, ben.id]), ("turn.started", [ann.id, ben.id])]
    ok(ben.move(game, a_legal_move(view)))
    assert told(game) == []


def test_a_refused_or_repeated_move_tells_nobody_twice(ann, ben, told):
    game = ann.create("spades", "me open bot bot", setup={"dealer": 3})
    ben.join(game)
    told(game)
    assert ben.move(game, {"type": "bid", "bid": 3}).status_code == 409
    for _ in range(2):
        ok(ann.move(game, {"type": "bid", "bid": 3}, key="once"))
    assert told(game) == [("turn.started", [ben.id])]


def test_a_player_who_has_left_is_told_of_the_end_but_of_no_turn(api, ann, ben, told):
    game = ann.create("spades", "me open random random", options={"deals": 1}, setup={"dealer": 3})
    ben.join(game)
    ok(ben.delete(f"/v1/games/{game['id']}/seats/1"), 204)
    api.play(game, ann)
    assert [kind for kind, players in told(game) if ben.id in players] == ["game.started", "game.ended"]


def test_a_game_that_is_called_off_has_ended(ann, told):
    game = ann.create("spades", "me open open open")
    ok(ann.delete(f"/v1/games/{game['id']}"), 204)
    assert told(game) == [("game.ended", [ann.id])]


def test_without_a_url_nothing_is_put_in_the_outbox(api_with, post):
    api_with().sign_up().create("hearts")
    assert not post.waiting()
