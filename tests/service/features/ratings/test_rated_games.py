"""Which games may be rated, and what their results then say."""

import pytest

from tests.service.api.scenes import ONE_DEAL, at, at_once, cards_in, finished, listed, pointers, through
from tests.service.history.endings import called_off, feed, on_one_database, rated_table, statistics, win
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


RATED = {"variant": "spades", "rated": True}
ME, BOT = {"kind": "me"}, {"kind": "bot"}


def ratings_in(result):
    return [(seat["rating_before"], seat["rating_after"]) for seat in result["seats"]]


@on_one_database
def test_each_reason_why_a_game_cannot_be_rated_is_named(ann, ben):
    for change, where in (
        ({"options": {"target": 100}}, "/options/target"),
        ({"setup": {"seed": "x"}}, "/setup"),
        ({"setup": {"bot_seed": "x"}}, "/setup"),
        ({"aids": True}, "/aids"),
        ({"seats": [ME, BOT, {"kind": "open"}, BOT]}, "/seats"),
        ({"seats": [ME, BOT, {"kind": "open", "reserved_for": ben.id}, BOT]}, "/seats"),
        ({"seats": [BOT] * 4}, "/seats"),
        ({"seats": [ME, BOT, BOT, BOT], "variant": "black_maria"}, "/seats"),
        ({"seats": [ME, BOT, BOT, BOT | {"level": "random"}]}, "/seats/3/level"),
        ({"idle_seconds": 3601}, "/idle_seconds"),
        ({"turn_seconds": 3601}, "/turn_seconds"),
        ({"rated": "perhaps"}, "/rated"),
    ):
        assert pointers(ann.post("/v1/games", RATED | change)) == [where], change
    assert listed(ann) == []


@on_one_database
def test_defaults_that_are_spelt_out_are_no_house_rules_and_the_wait_is_an_hour_at_most(ann):
    game = ann.create(seats="easy me strong bot", rated=True, options={"target": 500}, setup={})
    assert (game["rated"], game["practice"], game["idle_seconds"]) == (True, False, 3600)
    assert ok(ann.get("/v1/games"))["items"][0]["rated"] is True
    assert ann.create("hearts", rated=True, idle_seconds=300)["idle_seconds"] == 300
    assert ann.create(rated=False)["idle_seconds"] == 2_592_000


@on_one_database
def test_the_operator_rates_any_table_but_not_with_a_setup_or_a_random_bot(operator, ann, ben):
    games = [rated_table(operator, ann, ben, options=ONE_DEAL) for _ in range(2)]
    assert [(game["rated"], game["idle_seconds"]) for game in games] == [(True, 2_592_000)] * 2
    assert ann.create(rated=True)["rated"]
    seats = [{"kind": "human", "player_id": ann.id}, BOT, BOT, BOT | {"level": "random"}]
    body = RATED | {"seats": seats, "setup": {"dealer": 1}}
    assert pointers(operator.post("/v1/games", body)) == ["/setup", "/seats/3/level"]


@on_one_database
def test_a_player_has_one_at_a_time_in_each_variant_and_a_retry_is_not_a_second(ann, ben):
    game = ok(ann.post("/v1/games", RATED, key="first"), 201)
    assert "Spades" in refused(ann.post("/v1/games", RATED, key="second"), 409, "too_many_games")["detail"]
    assert ok(ann.post("/v1/games", RATED, key="first"), 201) == game
    ann.create(), ann.create("hearts", rated=True), ben.create(rated=True)
    ok(ann.delete(at(game, "/seats/0")), 204)
    assert ok(ann.post("/v1/games", RATED, key="second"), 201)["id"] != game["id"]


@on_one_database
@pytest.mark.parametrize("key", [None, "the same"])
def test_requests_that_race_on_several_servers_make_one_game(api_with, ann, key):
    devices = [through(api_with(), ann) for _ in range(3)] * 2
    answers = at_once(*[lambda d=device: d.post("/v1/games", RATED, key=key) for device in devices])
    assert sorted(answer.status_code for answer in answers) == ([201] * 6 if key else [201] + [409] * 5)
    assert len(listed(ann)) == 1


def test_a_result_has_its_ratings_once_it_is_recorded_wherever_it_is_read(api, operator, ann, ben):
    game = api.play(rated_table(operator, ann, ben, options=ONE_DEAL), ann, ben)
    assert ratings_in(ok(ann.get(at(game, "/result")))) == [(None, None)] * 4
    api.hand_over()
    result = ok(ann.get(at(game, "/result")))
    change = statistics(ann)["rating"] - 1500
    assert ratings_in(result) == [(1500, 1500 + change), (1500, 1500 - change), (1500, 1500), (1500, 1500)]
    assert (change > 0, result["rated"]) == (game["winners"] == [0], True)
    assert feed(operator) == [result] == ok(ann.get("/v1/players/me/export"))["results"]
    assert ratings_in(feed(operator, log="true")[0]) == ratings_in(result)


@on_one_database
def test_a_game_that_is_called_off_or_left_idle_costs_only_its_forfeiter(api, operator, ann, ben):
    called_off(ann, rated=True)
    game = rated_table(operator, ann, ben, idle_seconds=2)
    api.work(game)
    (awaited,) = ann.view(game)["to_move"]
    api.hand_over()
    api.wait(3)
    api.work(game)
    api.hand_over()
    for result, seat in zip(feed(operator), (0, awaited), strict=True):
        before, after = (found := ratings_in(result)).pop(seat)
        assert after < before and found == [(None, None)] * 3


@on_one_database
def test_a_game_that_the_operator_abandons_is_rated_for_nobody(api, operator, ann, ben):
    ok(operator.post(at(rated_table(operator, ann, ben), "/end")))
    api.hand_over()
    assert (ratings_in(feed(operator)[0]), statistics(ann)) == ([(None, None)] * 4, None)


@on_one_database
def test_statistics_add_up_the_results_of_all_but_practice(api, operator, ann, ben):
    finished(api, ann), finished(api, ann), called_off(ann), finished(api, ann, "hearts")
    finished(api, ann, "black_maria", setup={"dealer": 0})
    ok(ann.delete(at(ann.create("dirty_lady", "me open bot"))), 204)
    api.hand_over()
    spades, hearts = ok(ben.get(f"/v1/players/{ann.id}/stats"))["items"]
    seats = [result["seats"][0] for result in feed(operator) if result["variant"] == "spades"]
    assert spades == {
        "variant": "spades",
        "rating": None,
        "provisional": True,
        "rated_games": 0,
        "games": 3,
        "won": sum(seat["outcome"] == "won" for seat in seats),
        "forfeited": 1,
        "deals": 2,
        "counts": {name: sum(seat["counts"][name] for seat in seats) for name in seats[0]["counts"]},
    }
    assert (hearts["games"], list(hearts["counts"])) == (1, ["penalty_points", "queens_taken", "moons"])


@on_one_database
def test_a_players_record_gives_a_stranger_nothing_of_their_private_games(api, ann, ben):
    win(api, ann, 9)
    games = [called_off(ann, rated=True), ann.create(rated=True)]
    api.hand_over()
    paths = (f"players/{ann.id}/stats", f"players/{ann.id}/ratings?variant=spades", "leaderboards/spades")
    pages = [ok(ben.get(f"/v1/{path}")) for path in paths]
    assert [len(page["items"]) for page in pages] == [1, 10, 1] and not cards_in(str(pages))
    for game in games:
        secrets = game["id"], game["invite"], api.store.games.load(game["id"]).game.created.seed
        assert [secret for secret in secrets if secret in str(pages)] == []
