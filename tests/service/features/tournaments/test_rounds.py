"""Starting rounds, playing them, and what they come to."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.parsing import timestamp
from service.features.tournaments.rounds import Rounds
from service.features.tournaments.upkeep import Upkeep
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import at
from tests.service.features.tournaments.club import (
    catch_up,
    enter,
    entrants,
    of,
    play,
    play_round,
    read,
    seated,
    standings,
    start,
    tables,
    tournament_by,
)
from tests.support.api import ok, refused


def sides_of(table):
    return [{seat["player_id"] for seat in table["seats"] if seat["side"] == side} for side in (0, 1)]


def test_an_evening_from_the_first_entry_to_the_last_standings(api, database_url, ann):
    made = tournament_by(ann)
    assert (made["status"], made["round"], made["players"], made["game_id"]) == ("waiting", 0, 0, None)
    players = entrants(api, made, 7)
    assert [row["player_id"] for row in read(ann, made, "/entries")["items"]] == [p.id for p in players]
    assert {(row["rank"], row["percent"]) for row in standings(ann, made).values()} == {(1, 0)}

    shares, leads, partners = (
        dict.fromkeys(standings(ann, made), 0),
        dict.fromkeys(standings(ann, made), 0),
        [],
    )
    for number in (1, 2):
        started = start(ann, made)
        assert (started["status"], started["round"], started["in_play"]) == ("playing", number, True)
        now = tables(ann, made, number)
        assert sorted(len(seated(table, players)) for table in now) == [3, 4]
        for table in now:
            assert (table["tournament_id"], table["turn_seconds"], table["practice"]) == (
                made["id"],
                30,
                False,
            )
            for player in seated(table, players):
                assert read(player, made)["game_id"] == table["id"]
                assert table["id"] in [game["id"] for game in ok(player.get("/v1/games"))["items"]]
        refused(ann.post(of(made, "/rounds")), 409, "round_not_over")
        partners.append({frozenset(side) for table in now for side in sides_of(table)})
        for view in play_round(api, made, players):
            for seat in filter(lambda seat: seat["player_id"], view["seats"]):
                lead = view["scores"][seat["side"]] - view["scores"][1 - seat["side"]]
                leads[seat["player_id"]] += lead
                shares[seat["player_id"]] += 100 * (lead > 0)
        rows = standings(ann, made)
        assert {id_: (row["percent"], row["lead"]) for id_, row in rows.items()} == {
            id_: (shares[id_] / number, leads[id_]) for id_ in leads
        }
        assert list(rows) == sorted(rows, key=lambda id_: (-shares[id_], -leads[id_], id_))

    assert partners[0] == partners[1]
    ended = read(players[0], made)
    assert (ended["status"], ended["rounds_scored"], ended["game_id"]) == ("finished", 2, None)
    assert read(players[0], made, "/standings", limit=1)["you"] == rows[players[0].id]
    for request in (ann.post(of(made, "/rounds")), ann.post(of(made, "/entries")), ann.delete(of(made))):
        refused(request, 409, "tournament_over")


def test_a_duplicate_side_is_compared_with_those_that_held_its_cards(api, ann):
    made = tournament_by(ann, "hearts", duplicate=True)
    players = entrants(api, made, 12)
    start(ann, made)
    hands = [[player.view(table)["hand"] for player in seated(table, players)] for table in tables(ann, made)]
    assert hands[0] == hands[1] == hands[2]
    results = [ok(ann.get(at(view, "/result"))) for view in play_round(api, made, players)]
    rows = standings(ann, made)
    for number in range(4):
        leads = [result["seats"][number]["lead"] for result in results]
        for result, own in zip(results, leads, strict=True):
            halves = sum(2 * (own > other) + (own == other) for other in leads) - 1
            assert rows[result["seats"][number]["player_id"]]["percent"] == 25 * halves
    start(ann, made)
    table = tables(ann, made, 2)[0]
    assert seated(table, players)[0].view(table)["hand"] != hands[0][0]


def test_a_table_lasts_all_its_deals_whatever_the_score_and_its_log_is_right(api, ann):
    made = tournament_by(ann, deals=2, options={"target": 1})
    players = entrants(api, made, 4)
    start(ann, made)
    (view,) = play_round(api, made, players)
    assert (view["status"], view["deal"], view["all_deals"]) == ("finished", 2, True)
    replay = ok(ann.post("/v1/replays", {"log": ok(ann.get(at(view, "/log")))}), 202)
    api.replay(replay)
    assert ok(ann.get(f"/v1/replays/{replay['id']}"))["valid"]
    refused(players[0].post(at(view, "/rematch")), 403, "forbidden")


def test_force_ends_tables_at_their_last_whole_deal_and_a_second_tap_ends_nothing(api, ann):
    made = tournament_by(ann, deals=2)
    players = entrants(api, made, 4)
    start(ann, made)
    (table,) = tables(ann, made)
    scores = play(api, table, players, until=lambda view: view["deal"] == 2 and view["trick"])["scores"]
    first = ann.post(of(made, "/rounds"), {"force": True}, key="tap")
    again = ann.post(of(made, "/rounds"), {"force": True}, key="tap")
    assert (ok(first, 201), again.headers["Idempotent-Replayed"]) == (ok(again, 201), "true")
    assert start(ann, made, force=True, round=2) == first.json()
    ended, going = ann.view(table), tables(ann, made, 2)[0]
    assert (ended["status"], ended["scores"], going["status"]) == ("finished", scores, "playing")
    assert sorted(row["percent"] for row in standings(ann, made).values()) == [0, 0, 100, 100]
    for _ in range(2):
        assert ok(ann.post(of(made, "/rounds"), {"force": True}))["status"] == "finished"
    assert sorted(row["percent"] for row in standings(ann, made).values()) == [25, 25, 75, 75]


def test_a_duplicate_table_that_is_forced_to_end_gains_nothing_by_the_deal_that_it_left(api, ann):
    made = tournament_by(ann, "hearts", deals=2, duplicate=True)
    players = entrants(api, made, 8)
    start(ann, made)
    quick, slow = tables(ann, made)
    play(api, quick, players)
    play(api, slow, players, until=lambda view: view["deal"] == 2)
    start(ann, made, force=True)
    assert {row["percent"] for row in standings(ann, made).values()} == {50}


def test_force_ends_nothing_if_no_round_could_follow(api, ann):
    made = tournament_by(ann, duplicate=True)
    players = entrants(api, made, 5)
    start(ann, made)
    ok(players[0].delete(of(made, "/entries/me")), 204)
    refused(ann.post(of(made, "/rounds"), {"force": True}), 409, "too_few_entrants")
    assert read(ann, made, "/rounds/1")["tables_playing"] == 2


def test_the_tables_in_play_are_counted_again_only_after_a_result(api, ann, monkeypatch):
    made = tournament_by(ann)
    players = entrants(api, made, 8)
    start(ann, made)
    first, _ = tables(ann, made)
    with monkeypatch.context() as patch:
        patch.setattr(type(api.store.archive), "recorded", lambda *_: pytest.fail("It counted again."))
        assert read(ann, made, "/rounds/1")["tables_playing"] == 2
    play(api, first, players)
    api.hand_over()
    assert read(ann, made, "/rounds/1")["tables_playing"] == 1


def test_many_at_once_start_one_round(api, database_url, ann):
    made = tournament_by(ann, starts_at=timestamp(api.store.clock.now()))
    players = entrants(api, made, 9)
    with ThreadPoolExecutor(6) as pool:
        workers = [pool.submit(api.services.of(Upkeep).run, made["id"]) for _ in range(2)]
        answers = list(pool.map(lambda _: ann.post(of(made, "/rounds")).status_code, range(4)))
    assert set(answers) <= {201, 409}
    assert ([each.result() for each in workers], read(ann, made)["round"]) == ([None, None], 1)
    assert [len(ok(player.get("/v1/games"))["items"]) for player in players] == [1] * 9


def test_a_start_that_was_cut_short_is_finished_by_a_worker(api, ann, operator, monkeypatch):
    made = tournament_by(ann)
    players, make, made_so_far = entrants(api, made, 12), Rounds._make, []

    def fail_after_one(*given):
        if made_so_far:
            raise Unavailable("Gone.")
        made_so_far.append(make(*given))

    with monkeypatch.context() as patch:
        patch.setattr(Rounds, "_make", fail_after_one)
        refused(ann.post(of(made, "/rounds")), 503, "unavailable")
    banned, deleted, *_ = [player for player in players if read(player, made)["game_id"] is None]
    ok(operator.patch(f"/v1/players/{banned.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
    ok(deleted.delete("/v1/players/me"), 204)
    api.store.schedule.remove("tournaments", made["id"])
    api.services.recording._keep_house(api.store.clock.now())
    assert api.store.client.call("ZSCORE", keys.due("tournaments", keys.partition_of(made["id"])), made["id"])
    catch_up(api, made)
    ids = [seat["player_id"] for table in tables(ann, made) for seat in table["seats"]]
    assert sorted(filter(None, ids)) == sorted({player.id for player in players} - {banned.id, deleted.id})
    assert ids.count(None) == 2


def test_the_server_runs_it_and_players_who_never_come_stall_nobody(api, ann):
    made = tournament_by(
        ann, starts_at=timestamp(api.store.clock.now() + 60_000), pause_seconds=90, turn_seconds=5
    )
    entrants(api, made, 3)
    api.wait(61)
    catch_up(api, made)
    assert read(ann, made)["too_few"] == "A table needs 4 players. This tournament has 3."
    enter(ann, made)
    catch_up(api, made)
    (table,) = tables(ann, made)
    for _ in range(12):
        api.wait(61)
        api.work(table)
    catch_up(api, made)
    between = read(ann, made)
    assert (between["round"], between["in_play"], bool(between["next_round_at"])) == (1, False, True)
    assert {row["percent"] for row in standings(ann, made).values()} == {0}
    api.wait(91)
    catch_up(api, made)
    assert read(ann, made)["game_id"] == tables(ann, made, 2)[0]["id"]


def test_a_player_at_their_limit_of_games_is_seated_all_the_same(api_with):
    api = api_with(rate_limits=True, max_games=1)
    made = tournament_by(organiser := api.sign_up())
    busy, *_ = entrants(api, made, 4)
    busy.create()
    start(organiser, made)
    assert busy.view({"id": read(busy, made)["game_id"]})["you"] is not None


@pytest.mark.parametrize("duplicate", [False, True])
def test_calling_it_off_abandons_the_round_which_does_not_count(api, ann, ben, duplicate):
    made = tournament_by(ann, duplicate=duplicate)
    players = entrants(api, made, 8)
    start(ann, made)
    play(api, tables(ann, made)[0], players)
    refused(ben.delete(of(made)), 403, "forbidden")
    for _ in range(2):
        ok(ann.delete(of(made)), 204)
    assert (read(ann, made)["status"], read(ann, made)["in_play"]) == ("abandoned", False)
    assert [table["status"] for table in tables(ann, made)] == ["finished", "abandoned"]
    assert {row["percent"] for row in standings(ann, made).values()} == {0}


def test_one_that_waits_a_month_is_called_off(api, ann):
    made = tournament_by(ann)
    for days, status in ((29, "waiting"), (2, "abandoned")):
        api.wait(days * 86_400)
        catch_up(api, made)
        assert read(ann, made)["status"] == status
