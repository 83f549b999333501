from functools import partial

import pytest

from domain.variants import VARIANTS
from service.features.challenges.boards import Boards
from service.features.challenges.challenges import Challenges
from tests.service.api.scenes import at, at_once, listed, through
from tests.service.features.challenges.entrants import (
    begin,
    call_off,
    challenge_by,
    of,
    on_both_databases,
    play,
)
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


def story(player, game):
    events = ok(player.get(at(game, "/log")))["events"]
    return [{name: value for name, value in event.items() if name != "at"} for event in events[1:]]


def test_a_board_is_a_private_game_of_one_deal_with_no_invite_seed_or_rematch(api, ann):
    made = challenge_by(ann)
    game = play(api, ann, made)
    wanted = {"challenge_id": made["id"], "visibility": "private", "practice": False, "you": 0, "deal": 1}
    assert game == game | wanted | dict.fromkeys(("invite", "seed", "seed_sha256")) | {"status": "finished"}
    assert ok(ann.get(at(game, "/result")))["challenge_id"] == made["id"]
    refused(ann.post(at(game, "/rematch")), 403, "forbidden")
    api.wait(4 * 86_400)
    assert ann.view(game)["seed"] is None


@pytest.mark.parametrize("variant", VARIANTS)
def test_players_who_play_alike_meet_the_same_cards_and_moves(api, ann, ben, variant):
    made = challenge_by(ann, variant, level="random")
    first = story(ann, play(api, ann, made))
    assert first == story(ben, play(api, ben, made))
    assert begin(ann, made)["hand"] != first[1]["hands"][0]


def test_each_board_is_given_until_it_ends_however_it_ends(api, ann, operator):
    made, games = challenge_by(ann, boards=4, closes_in_seconds=3600), []
    for end in (
        lambda game: ok(ann.delete(at(game)), 204),
        lambda game: ok(ann.delete(at(game, "/seats/0")), 204),
        lambda game: ok(operator.post(at(game, "/end"))),
        lambda game: api.play(game, ann),
    ):
        games.append((game := begin(ann, made))["id"])
        assert begin(ann, made)["id"] == game["id"]
        end(game)
        assert ok(ann.get(of(made))) == made | {"players": 1, "boards_played": len(games), "game_ids": games}
    assert len(set(games)) == 4
    assert "every board" in refused(ann.post(of(made, "/games")), 409, "challenge_over")["detail"]


def test_nothing_is_given_after_the_close_and_a_board_left_alone_then_ends(api, ann, ben):
    made = challenge_by(ann, closes_in_seconds=600)
    game = begin(ann, made)
    api.work(game)
    assert api.due_at(game) >= api.services.of(Challenges).load(made["id"]).challenge.closes_at
    assert game["idle_seconds"] == 600
    api.wait(600)
    for player in (ann, ben):
        assert "closed" in refused(player.post(of(made, "/games")), 409, "challenge_over")["detail"]


@on_both_databases
def test_requests_that_race_get_one_game(api, api_with, ann):
    made, other = challenge_by(ann), through(api_with(), ann)
    answers = at_once(
        *(partial(begin, player, made, key=f"{n}") for n, player in enumerate([ann, other] * 3))
    )
    assert list({view["id"] for view in answers}) == listed(ann)
    assert ok(ann.get(of(made)))["players"] == 1


def test_a_retry_gets_its_own_board_and_never_begins_the_next(api, ann):
    made = challenge_by(ann)
    game = begin(ann, made, key="first")
    begin(ann, made, key="resumed")
    ok(ann.delete(at(game)), 204)
    for key in ("first", "resumed"):
        assert begin(ann, made, key=key) == game
    assert listed(ann) == [game["id"]]


@on_both_databases
def test_a_board_stays_played_once_it_is_archived_deleted_or_voided(api_with, operator):
    api = api_with(archive_after_seconds=0, keep_days=1)
    ann = api.sign_up()
    made = challenge_by(ann, boards=1)
    game = play(api, ann, made)

    def is_spent():
        refused(ann.post(of(made, "/games")), 409, "challenge_over")
        return ok(ann.get(of(made, "/boards/1"))) and ok(ann.get(of(made)))["boards_played"] == 1

    assert is_spent()  # The recorder is behind.
    api.hand_over()
    assert api.store.games.load(game["id"], archived=False) is None and is_spent()
    api.wait(2 * 86_400)
    api.services.recording.start()
    api.hand_over()
    refused(ann.get(at(game)), 404, "not_found")
    assert is_spent()
    ok(operator.post(at(game, "/void")))
    assert is_spent()


def test_a_slow_request_cannot_make_again_a_board_that_came_and_went_meanwhile(api_with, monkeypatch):
    slow, quick = api_with(), api_with(archive_after_seconds=0)
    ann = quick.sign_up()
    made, played, spent = challenge_by(ann), slow.services.of(Boards).played, []

    def overtaken(*arguments):
        found = played(*arguments)
        if not spent:
            spent.append(call_off(ann, made)["id"])
            quick.hand_over()
        return found

    monkeypatch.setattr(slow.services.of(Boards), "played", overtaken)
    assert begin(through(slow, ann), made)["id"] not in spent
