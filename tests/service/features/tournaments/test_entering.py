"""Making a tournament, entering it and leaving it, and all that is refused."""

import pytest

from domain.levels import INSTALLED_LEVELS
from tests.service.features.tournaments.club import (
    enter,
    entrants,
    of,
    play_round,
    read,
    seated,
    standings,
    start,
    tables,
    tournament_by,
)
from tests.support.api import ok, refused

TERMS = {"title": "Friday night", "variant": "spades", "rounds": 3}


def fault_of(response):
    (fault,) = refused(response, 422, "invalid_request")["errors"]
    return fault["pointer"], fault["detail"]


def test_the_defaults_and_a_retry(api, database_url, ann):
    first, again = (
        ann.post("/v1/tournaments", TERMS | {"title": " <b>Café</b> "}, key="k") for _ in range(2)
    )
    made = ok(first, 201)
    assert (ok(again, 201), again.headers["Idempotent-Replayed"]) == (made, "true")
    names = "title", "deals", "duplicate", "turn_seconds", "level", "visibility", "organiser_name"
    assert [made[name] for name in names] == ["<b>Café</b>", 4, False, 30, "normal", "private", "Ann"]
    refused(ann.post("/v1/tournaments", TERMS, key="k"), 422, "idempotency_key_reused")


@pytest.mark.parametrize(
    ("change", "pointer", "words"),
    [
        ({"title": " "}, "/title", "a title of 1 to 80"),
        ({"title": "a\0b"}, "/title", "control characters"),
        ({"rounds": 13}, "/rounds", "12"),
        ({"turn_seconds": 0}, "/turn_seconds", "2"),
        ({"options": {"hook": True}}, "/options/hook", "no option"),
        ({"deals": 3, "options": {"deals": 5}}, "/options/deals", "Expected 3"),
        ({"variant": "oh_hell", "deals": 4, "options": {"hand_size": 2}}, "/deals", "only 3 deals"),
        ({"starts_at": "2001-01-01T19:00:00Z"}, "/starts_at", "It is now"),
        ({"duplicate": True, "level": "mine"}, "/level", "only built-in bots"),
    ],
)
def test_bad_terms_are_refused_and_make_nothing(ann, monkeypatch, change, pointer, words):
    monkeypatch.setitem(INSTALLED_LEVELS, "mine", None)
    where, detail = fault_of(ann.post("/v1/tournaments", TERMS | change))
    assert (where, words in detail) == (pointer, True), detail
    assert ok(ann.get("/v1/tournaments"))["items"] == []


def test_only_the_operator_sets_metadata_which_the_games_get(api, ann, operator):
    refused(ann.post("/v1/tournaments", TERMS | {"metadata": {"prize": "5"}}), 403, "forbidden")
    made = tournament_by(operator, metadata={"prize": "5"})
    entrants(api, made, 4)
    refused(ann.post(of(made, "/rounds")), 403, "forbidden")
    start(operator, made)
    assert tables(ann, made)[0]["metadata"] == {"prize": "5"}


def test_a_list_has_the_public_ones_and_the_callers(api, database_url, ann, ben, operator):
    made = []
    for organiser, visibility in ((ann, "private"), (ann, "public"), (ann, "private"), (ben, "public")):
        api.wait(1)
        made.append(tournament_by(organiser, visibility=visibility)["id"])
    enter(ben, {"id": made[0]})

    def listed(viewer, **query):
        page = ok(viewer.get("/v1/tournaments", limit=2, **query))
        more = listed(viewer, **query | {"cursor": page["next"]}) if page["next"] else []
        return [made.index(each["id"]) for each in page["items"]] + more

    assert (listed(api), listed(ben), listed(ben, mine=True)) == ([3, 1], [3, 1, 0], [3, 0])
    assert listed(operator) == listed(ann) == [3, 2, 1, 0]
    for id_ in ("0" * 24, "%00"):
        for rest in ("", "/standings", "/entries", "/rounds/1"):
            refused(ann.get(of({"id": id_}, rest)), 404, "not_found")


def test_entering_twice_is_refused_but_a_retry_is_not(api, database_url, ann):
    made = tournament_by(ann)
    first, again = (ann.post(of(made, "/entries"), key="tap") for _ in range(2))
    assert ok(first, 201) == ok(again, 201)
    refused(ann.post(of(made, "/entries")), 409, "already_entered")
    assert (read(ann, made)["players"], read(ann, made)["entry"]["status"]) == (1, "entered")


def test_two_who_name_each_other_play_together(api, ann, ben):
    made, cat = tournament_by(ann), api.sign_up("Cat")
    enter(ann, made)
    enter(ben, made, partner_id=ann.id)
    for partner_id, words in ((ben.id, "somebody else"), (cat.id, "your own"), ("0" * 24, "no such")):
        assert words in fault_of(cat.post(of(made, "/entries"), {"partner_id": partner_id}))[1]
    assert read(cat, made)["entry"] is None
    refused(cat.request("PUT", of(made, f"/entries/{ann.id}"), {"partner_id": cat.id}), 403, "forbidden")
    assert read(ben, made)["entry"]["mutual"] is False
    entry = ok(ann.request("PUT", of(made, "/entries/me"), {"partner_id": ben.id}))["entry"]
    assert (entry["partner_name"], entry["mutual"], entry["has_played"]) == ("Ben", True, False)
    assert read(cat, made, "/entries", limit=1)["items"][0]["mutual"] is True
    entrants(api, made, 10)
    start(ann, made)
    seats = read(ann, made, "/rounds/1")["you"]["seats"]
    assert len([seat for seat in seats if seat["player_id"] in (ann.id, ben.id)]) == 2
    assert len({seat["side"] for seat in seats if seat["player_id"] in (ann.id, ben.id)}) == 1
    assert "cannot change" in fault_of(ann.request("PUT", of(made, "/entries/me"), {}))[1]
    ok(ben.delete(of(made, "/entries/me")), 204)
    assert read(ann, made)["entry"] == entry | {"mutual": False, "has_played": True}
    alone = tournament_by(ann, "hearts")
    assert "no partners" in fault_of(ann.post(of(alone, "/entries"), {"partner_id": ben.id}))[1]


@pytest.mark.parametrize(
    ("duplicate", "count", "words"), [(False, 3, "A table needs 4"), (True, 4, "Duplicate needs two tables")]
)
def test_too_few_cannot_start(api, ann, duplicate, count, words):
    made = tournament_by(ann, duplicate=duplicate)
    entrants(api, made, count)
    assert words in refused(ann.post(of(made, "/rounds")), 409, "too_few_entrants")["detail"]
    assert (read(ann, made)["status"], words in read(ann, made)["too_few"]) == ("waiting", True)


def test_a_full_one_takes_nobody_until_somebody_leaves(api, ann, monkeypatch):
    monkeypatch.setattr("service.features.tournaments.entering.MAX_ENTRANTS", 2)
    made = tournament_by(ann)
    first, _ = entrants(api, made, 2)
    refused(ann.post(of(made, "/entries")), 409, "tournament_full")
    ok(first.delete(of(made, f"/entries/{first.id}")), 204)
    assert enter(ann, made)["players"] == 2
    assert first.id not in standings(ann, made)


def test_a_latecomer_and_one_who_withdraws_score_0_for_the_rounds_that_they_miss(api, ann, ben):
    made = tournament_by(ann)
    players = entrants(api, made, 4)
    start(ann, made)
    assert enter(ben, made)["game_id"] is None
    play_round(api, made, players)
    rows = standings(ann, made)
    leaver = next(player for player in players if rows[player.id]["percent"] == 100)
    assert rows[ben.id]["percent"] == 0
    ok(leaver.delete(of(made, "/entries/me")), 204)
    start(ann, made)
    refused(leaver.post(of(made, "/entries")), 409, "tournament_over")
    assert (read(leaver, made)["game_id"], bool(read(ben, made)["game_id"])) == (None, True)
    play_round(api, made, [*players, ben])
    assert standings(ann, made)[leaver.id]["percent"] == 50
    first, second = (read(ann, made, f"/rounds/{number}")["items"][0]["id"] for number in (1, 2))
    had = [read(player, made)["games"] for player in (leaver, ben, ann)]
    assert had == [[{"round": 1, "game_id": first}], [{"round": 2, "game_id": second}], []]


def test_one_who_is_removed_loses_their_seat_and_their_place_for_good(api, ann):
    made = tournament_by(ann)
    players = entrants(api, made, 4)
    start(ann, made)
    (table,) = tables(ann, made)
    rude, other, *_ = seated(table, players)
    refused(other.delete(of(made, f"/entries/{rude.id}")), 403, "forbidden")
    refused(ann.delete(of(made, f"/entries/{ann.id}")), 404, "not_found")
    ok(ann.delete(of(made, f"/entries/{rude.id}")), 204)
    ok(rude.delete(of(made, "/entries/me")), 204)
    refused(rude.post(of(made, "/entries")), 403, "forbidden")
    assert (ann.view(table)["seats"][0]["away"], rude.id in standings(ann, made)) == ("removed", False)


@pytest.mark.parametrize("limit", ["tournaments", "entries"])
def test_each_has_a_limit(api_with, limit):
    api = api_with(rate_limits=True, limits={limit: 1})
    ann = api.sign_up()
    enter(ann, made := tournament_by(ann))
    path, body = ("/v1/tournaments", TERMS) if limit == "tournaments" else (of(made, "/entries"), {})
    refused(ann.post(path, body), 429, "rate_limited")
