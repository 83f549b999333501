"""What every game has, a stranger's game for two has too."""

from dataclasses import replace

from domain.variants import VARIANTS
from service.admin.check.inspection import check
from tests.service.api.scenes import at, events, frames, kinds, replayed
from tests.service.features.challenges.entrants import begin, call_off, catch_up, challenge_by, standings
from tests.service.history.endings import statistics
from tests.service.installed.duel import DUEL
from tests.support.api import ok


def test_it_is_played_replayed_forked_and_played_again(api, ann, ben):
    game = ann.create("duel", "me open")
    ben.join(game)
    ended = api.play(game, ann, ben)
    assert (ended["status"], sum(ended["scores"])) == ("finished", 2)
    for source in ({"game_id": game["id"]}, {"log": ok(ann.get(at(game, "/log")))}):
        replay = replayed(api, ann, source)
        assert (replay["valid"], replay["scores"]) == (True, ended["scores"])
        assert len(frames(ann, replay)) == ended["version"]
    for seq in range(1, ended["version"]):
        assert api.play(ok(ann.post(at(game, "/forks"), {"at": seq}), 201), ann)["status"] == "finished"
    assert [ok(player.post(at(game, "/rematch")))["status"] for player in (ann, ben)] == [
        "waiting",
        "playing",
    ]


def test_a_rated_match_reaches_the_statistics_with_the_games_own_counts(api, ann, ben):
    game, _ = (ok(player.post("/v1/matches", {"variant": "duel", "rated": True})) for player in (ann, ben))
    ended = api.play(game, ann, ben)
    api.hand_over()
    tricks, found = ended["scores"][ended["you"]], statistics(ann)
    assert (found["rated_games"], found["counts"]) == (1, {"sweeps": tricks == 2, "tricks_taken": tricks})


def test_a_result_keeps_the_ratings_that_its_bots_had(api, ann, monkeypatch):
    game = api.play(ann.create("duel", "me easy", rated=True), ann)
    api.hand_over()
    result = ok(ann.get(at(game, "/result")))
    assert result["seats"][1]["rating_before"] == 1111
    monkeypatch.setitem(VARIANTS, "duel", replace(DUEL, bot_ratings=DUEL.bot_ratings._replace(easy=1450)))
    found = check(api.services, print)
    assert (found.bad, found.differed, ok(ann.get(at(game, "/result")))) == (0, [], result)


def test_a_board_is_ranked_and_one_that_is_given_up_shows_no_card(api, ann, ben):
    challenge = challenge_by(ann, "duel", boards=1)
    api.play(begin(ann, challenge), ann)
    given_up = call_off(ben, challenge)
    assert kinds(events(ben, given_up))[2:4] == ["deal_started", "trump_chosen"]
    assert kinds(ok(ben.get(at(given_up, "/log")))["events"]) == ["game_created", "game_started"]
    assert len(frames(ben, replayed(api, ben, {"game_id": given_up["id"]}))) == 2
    catch_up(api)
    assert standings(ann, challenge)["items"][0]["player_id"] == ann.id


def test_it_has_a_daily_challenge_unless_it_declines(api, ann, monkeypatch):
    def dailies():
        return {item["variant"] for item in ok(ann.get("/v1/challenges"))["items"]}

    assert dailies() == set(VARIANTS)
    monkeypatch.setitem(VARIANTS, "duel", replace(DUEL, daily=False))
    assert dailies() == set(VARIANTS) - {"duel"}
