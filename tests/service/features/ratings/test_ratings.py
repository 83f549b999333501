"""Ratings over many games: their history, voids, and working them out again."""

import random
from dataclasses import replace

import pytest

from service.history.rebuild import rebuild
from tests.service.api.scenes import NO_SUCH_ID, pages, pointers
from tests.service.history.endings import feed, on_one_database, sql, statistics, win
from tests.support.api import ok, refused
from tests.support.rated_results import abandoned, append_results, forfeited, rated_result


def history_of(player, **query):
    found = pages(player, f"/v1/players/{player.id}/ratings", variant="spades", **query)
    return [point["rating"] for page in found for point in page]


def test_a_rating_is_provisional_before_the_tenth_game_and_has_a_history(api, operator, ann):
    win(api, ann, 9)
    assert (statistics(ann)["provisional"], statistics(ann)["rated_games"]) == (True, 9)
    win(api, ann, 1)
    seats = [result["seats"][0] for result in feed(operator)]
    after = [seat["rating_after"] for seat in seats]
    assert [seat["rating_before"] for seat in seats] == [1500, *after[:-1]]
    assert statistics(ann).items() >= {("provisional", False), ("rating", after[-1]), ("won", 10)}
    assert history_of(ann) == history_of(ann, limit=3) == after[::-1]
    newest = ok(ann.get("/v1/players/me/ratings", variant="Spades", limit=1))["items"]
    assert newest == [{"at": feed(operator)[-1]["ended_at"], "rating": after[-1]}]
    assert ok(ann.get("/v1/players/me/ratings", variant="hearts")) == {"items": [], "next": None}


def test_a_void_gives_back_that_games_change_and_leaves_the_later_ones(api, operator, ann):
    game_ids, before = win(api, ann, 3), feed(operator)
    first, second, third = (r["seats"][0]["rating_after"] - r["seats"][0]["rating_before"] for r in before)
    for _ in range(2):
        void = ok(operator.post(f"/v1/games/{game_ids[1]}/void"))
    assert feed(operator) == [*before, void] and void == before[1] | {"number": 4, "voided": True}
    assert statistics(ann).items() >= {("rating", 1500 + first + third), ("rated_games", 2), ("games", 2)}
    assert history_of(ann) == [1500 + first + third, 1500 + first] and second > 0
    for game_id in game_ids:
        ok(operator.post(f"/v1/games/{game_id}/void"))
    assert (statistics(ann), history_of(ann)) == (None, [])
    win(api, ann, 1)
    assert statistics(ann)["rating"] == 1500 + first


def test_a_void_changes_one_row_of_a_players_history_and_every_page_shows_it(api, ann):
    history, seated = api.services.history, [ann.id, *["normal"] * 3]
    game_ids = append_results(history, [rated_result("spades", seated, (n % 3, 1)) for n in range(12)])
    before, rows = history_of(ann), set(sql(api, "SELECT * FROM rating_changes"))
    history.void(game_ids[2], history.head())
    assert len(set(sql(api, "SELECT * FROM rating_changes")) - rows) == 1
    points = before[9] - before[10]
    right = [rating - points for rating in before[:9]] + before[10:]
    assert points > 0 and history_of(ann) == history_of(ann, limit=4) == right


@on_one_database
def test_a_win_that_is_shared_with_a_weaker_bot_can_lower_a_rating(api, ann):
    append_results(api.services.history, [rated_result("spades", [ann.id, "easy", "normal", "easy"], (1, 1))])
    assert statistics(ann)["won"] == 1 and statistics(ann)["rating"] < 1500


@on_one_database
def test_a_challenges_board_does_not_count(api, ann):
    board = replace(rated_result("spades", [ann.id, *["normal"] * 3], (1, 0)), rated=False, challenge_id="c")
    append_results(api.services.history, [board])
    assert statistics(ann) is None


def test_a_rebuild_in_other_batches_gives_the_same_figures_and_mends_wrong_ones(api, operator):
    rng, history, game_ids = random.Random(1), api.services.history, []

    def result():
        variant, sides = rng.choice([("spades", 2), ("hearts", 4)])
        seated = rng.sample([*"abcde", "easy", "strong"], 4)
        made = rated_result(variant, seated, [rng.randrange(3) for _ in range(sides)], rng.randint(1, 10**6))
        left = forfeited(made, *(n for n, who in enumerate(seated) if who in "ab"))
        return rng.choice([made, made, left, abandoned(left)])

    for _ in range(25):
        game_ids += append_results(history, [result() for _ in range(rng.randint(1, 5))])
        history.void(rng.choice(game_ids), history.head())
    sums = {}
    for entry in feed(operator):
        for seat in entry["seats"]:
            if seat["player_id"] and seat["rating_after"]:
                key, change = (
                    (seat["player_id"], entry["variant"]),
                    seat["rating_after"] - seat["rating_before"],
                )
                sums[key] = sums.get(key, 1500) + (-change if entry["voided"] else change)
    right = sorted((*key, rating) for key, rating in sums.items())
    assert sorted(sql(api, "SELECT player_id, variant, rating FROM ratings")) == right
    assert rebuild(history, lambda *_: None) == []
    sql(api, "UPDATE ratings SET rating = 1")
    assert rebuild(history, lambda *_: None) == ["ratings"]
    assert sorted(sql(api, "SELECT player_id, variant, rating FROM ratings")) == right


@on_one_database
@pytest.mark.parametrize("path", ["stats", "ratings?variant=spades"])
def test_only_a_caller_with_a_token_reads_of_a_player_who_exists(api, operator, ann, ben, path):
    win(api, ben, 1)
    assert len(ok(operator.get(f"/v1/players/{ben.id}/{path}"))["items"]) == 1
    refused(api.get(f"/v1/players/{ben.id}/{path}"), 401, "unauthenticated")
    ok(ben.delete("/v1/players/me"), 204)
    for player_id in (ben.id, NO_SUCH_ID, "%00", "{é}"):
        refused(ann.get(f"/v1/players/{player_id}/{path}"), 404, "not_found")


@on_one_database
def test_a_bad_variant_or_cursor_is_named(ann):
    assert pointers(ann.get("/v1/players/me/ratings")) == ["/variant"]
    assert pointers(ann.get("/v1/players/me/ratings", variant="snap")) == ["/variant"]
    assert "spades" in refused(ann.get("/v1/leaderboards/snap"), 404, "not_found")["detail"]
    for cursor in ("9" * 30, "1500_\0", "-1", f"{'9' * 10}_{ann.id}"):
        for path in ("/v1/players/me/ratings", "/v1/leaderboards/spades"):
            assert pointers(ann.get(path, variant="spades", cursor=cursor)) == ["/cursor"]
