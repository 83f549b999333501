"""Nobody picks their partner or their opponents in a rated match."""

import json
from collections import Counter

import pytest

from domain.commands import StartWithBots, TakeSeat
from domain.creation import first_event
from domain.decide import decide, open_game
from domain.frozen import replace
from domain.seating.matching import MatchRequest, new_table, usual_table
from tests.service.api.scenes import at, events, frames, replayed
from tests.support.api import ok, refused
from tests.support.sockets import all_that_is_told


def match(player):
    return ok(player.post("/v1/matches", {"variant": "spades", "rated": True}))


@pytest.mark.parametrize("comers", ["sbt", "b"], ids=["four people", "two people and bots"])
def test_two_friends_are_partners_a_third_of_the_time_whenever_they_come(comers):
    seats = Counter()
    for seed in range(600):
        created = first_event(new_table(usual_table("spades", {}, "", True), MatchRequest("a")), str(seed))
        game, _ = open_game(replace(created, quick_match=True))
        for command in map(TakeSeat, comers):
            game, _ = decide(game, command)
        if game.status == "waiting":
            game, _ = decide(game, StartWithBots())
        assert game.status == "playing" and sorted(game.player_ids) == sorted(f"a{comers}")
        seats[game.seat_of("a"), game.seat_of("b")] += 1
    assert len(seats) == 12 and all(25 < count < 75 for count in seats.values())


def test_nobody_is_shown_who_else_is_waiting_until_the_start(api, ann, ben, cat, operator):
    game = match(ann)
    match(cat), ok(cat.delete(at(game, "/seats/1")), 204)
    joined, dan = match(ben), api.sign_up("Dan")
    people = {"Ann": ann, "Ben": ben, "Cat": cat}

    def named_to(viewer):
        reads = ("", "?at=2", "/events?view=true", "/events?after=1&wait=0.01&view=true", "/log", "/frames")
        shown = [ok(viewer.get(at(game, rest))) for rest in reads]
        with api.app.test_client().get(at(game, "/stream?view=true"), headers=viewer.headers) as stream:
            shown.append(next(chunk for chunk in stream.response if b"data:" in chunk).decode())
        shown += [ok(viewer.get(at(game, "/events?each_view=true"))), all_that_is_told(api, viewer, game)]
        if viewer is not api:
            shown += [
                ok(viewer.get(at(game, "/players"))),
                viewer.get("/v1/games").json(),
                frames(viewer, replayed(api, viewer, {"game_id": game["id"]})),
            ]
        text = json.dumps(shown)
        return {name for name, player in people.items() if name in text or player.id in text}

    assert [(seat["kind"], seat["name"]) for seat in joined["seats"][:2]] == [
        ("human", None),
        ("human", "Ben"),
    ]
    assert list(map(named_to, (ann, ben, dan, operator, api))) == [{"Ann"}, {"Ben"}, set(), set(), set()]
    match(dan)
    started = match(cat)
    assert sorted(seat["name"] for seat in started["seats"]) == ["Ann", "Ben", "Cat", "Dan"]
    assert started["seats"][started["you"]]["name"] == "Cat" and len(started["hand"]) == 13
    taken = {e["seat"]: e["player_id"] for e in events(ann, game) if e["type"] == "seat_taken"}
    assert taken == {seat["seat"]: seat["player_id"] for seat in started["seats"]}
    ok(operator.post(at(game, "/end")))
    verdict = replayed(api, ann, {"log": ok(ann.get(at(game, "/log")))})
    assert verdict["valid"] and verdict["shuffle_verified"]


def test_programs_and_people_meet_in_a_casual_match_but_not_in_a_rated_one(api, ann, ben, operator):
    first, second = (api.sign_up(name, bot=True) for name in ("R1", "R2"))
    ladder, peoples = match(first), match(ann)
    body = {"variant": "spades", "rated": True}
    through_the_key = api.http.post(
        "/v1/matches", json=body, headers=operator.headers | {"Tricklog-Player": second.id}
    )
    assert ok(through_the_key)["id"] == ladder["id"] != peoples["id"] == match(ben)["id"]
    for player, table, other in ((first, peoples, ann), (ann, ladder, first)):
        refused(player.post(at(table, "/seats")), 409, "seat_unavailable")
        assert player.post("/v1/matches", body | {"partner_id": other.id}).status_code == 422
        assert player.patch("/v1/players/me", {"bot": player is ann}).status_code == 422
        assert operator.patch(f"/v1/players/{player.id}", {"bot": player is ann}).status_code == 422
    assert len({ok(player.post("/v1/matches", {"variant": "spades"}))["id"] for player in (ann, first)}) == 1
