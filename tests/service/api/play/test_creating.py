import re

import pytest

from domain.variants import VARIANTS
from tests.service.api.scenes import at, events, kinds, pointers, unchanged
from tests.support.api import ok, refused
from tests.support.stacked import hands_with, rules_of

ME, BOT, OPEN = {"kind": "me"}, {"kind": "bot"}, {"kind": "open"}
HANDS = hands_with(rules_of("spades"), "S", "H", "D", "C")


def variants(api):
    return {variant["name"]: variant for variant in ok(api.get("/v1/variants"))["items"]}


def test_anyone_may_read_the_variants_and_their_player_counts(api):
    assert {name: variant["players"] for name, variant in variants(api).items()} == {
        "spades": [4],
        "black_maria": [3, 4, 5, 6],
        "dirty_lady": [3, 4, 5, 6],
        "hearts": [3, 4, 5, 6],
        "oh_hell": [3, 4, 5, 6],
        "whist": [4],
        "euchre": [4],
    }


def test_a_variant_says_whether_it_has_partners(api):
    partnerships = [name for name, variant in variants(api).items() if variant["partners"]]
    assert partnerships == ["spades", "whist", "euchre"]


def test_every_variant_explains_a_trick_and_its_scoring_and_spades_its_own_words(api):
    listed = variants(api)
    for variant in listed.values():
        assert any(text.startswith("A trick is") for text in variant["how_to_play"])
        assert "wins" in variant["scoring"][-1]
    told = " ".join(listed["spades"]["how_to_play"] + listed["spades"]["scoring"])
    assert all(words in told for words in ("are your contract", "nil promises", "is a bag"))


@pytest.mark.parametrize("name", VARIANTS)
def test_the_listed_defaults_are_those_that_a_game_gets(api, ann, name):
    variant = variants(api)[name]
    for players in variant["players"]:
        assert ann.create(name, " ".join(["bot"] * players))["options"] == {
            option["name"]: (option["default_by_players"] or {}).get(str(players), option["default"])
            for option in variant["options"]
        }


@pytest.mark.parametrize("name", VARIANTS)
def test_the_listed_ranges_are_those_that_are_accepted(api, ann, name):
    """At a table of four, with a target: a pass across and an exact target need those."""
    table = {"variant": name, "seats": [{"kind": "open"}] * 4}
    for option in variants(api)[name]["options"]:
        least, most = option["minimum"], (option["maximum_by_players"] or {}).get("4", option["maximum"])
        needed = {"target": 100} if option["name"] == "exact_target" else {}
        needed |= {need["option"]: need["values"][0] for need in option["needs"]}
        good, bad = {
            "boolean": ([True, False], [1]),
            "string": (option["choices"], ["other"]),
            "integer": ([least, most], [(least or 0) - 1, (most or 0) + 1, True]),
        }[option["type"]]
        for value in good:
            game = ok(ann.post("/v1/games", table | {"options": needed | {option["name"]: value}}), 201)
            assert game["options"][option["name"]] == value
        for value in bad:
            response = ann.post("/v1/games", table | {"options": {option["name"]: value}})
            assert pointers(response) == [f"/options/{option['name']}"]


def test_only_the_variant_is_needed(ann):
    response = ann.post("/v1/games", {"variant": "spades"})
    game = ok(response, 201)
    assert ok(ann.get(response.headers["Location"])) == game
    assert [(seat["kind"], seat["level"]) for seat in game["seats"]] == [("human", None)] + [
        ("bot", "normal")
    ] * 3
    assert (game["you"], game["status"], game["visibility"], game["practice"]) == (
        0,
        "playing",
        "private",
        False,
    )
    assert (game["creator_id"], game["turn_seconds"], game["deadline"]) == (ann.id, 0, None)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", game["created_at"])
    assert kinds(events(ann, game)) == ["game_created", "game_started", "deal_started"]


def test_making_a_game_needs_a_token(api):
    refused(api.post("/v1/games", {"variant": "spades"}), 401, "unauthenticated")


def test_a_public_game_has_a_clock_unless_told_otherwise_and_no_invite(ann):
    game = ann.create(visibility="public")
    assert (game["turn_seconds"], game["invite"]) == (60, None)
    assert ann.create(visibility="public", turn_seconds=0)["turn_seconds"] == 0


def test_a_creator_with_no_seat_watches(api, ann):
    game = ann.create("hearts", "random random random random", options={"deals": 1})
    assert (game["you"], game["hand"], game["legal"]) == (None, [], None)
    api.work(game)
    assert ann.view(game)["status"] == "finished"


def test_names_are_matched_without_regard_to_case_spaces_or_hyphens(ann):
    game = ann.create("Black-Maria", "me STRONG Random")
    assert (game["variant"], [seat["level"] for seat in game["seats"]]) == (
        "black_maria",
        [None, "strong", "random"],
    )
    assert ann.create("Black Lady")["variant"] == "hearts"


@pytest.mark.parametrize("number", [300, "300", 300.0])
def test_a_whole_number_may_come_in_quotes_or_with_a_point(ann, number):
    game = ann.create(options={"target": number}, turn_seconds=number, setup={"scores": [number, 0]})
    assert (game["options"]["target"], game["turn_seconds"], game["scores"]) == (300, 300, [300, 0])


def test_null_is_the_same_as_leaving_a_field_out(ann):
    game = ann.create(options={"target": None}, visibility=None, setup={"seed": None})
    assert (game["options"]["target"], game["visibility"], game["practice"]) == (500, "private", False)


@pytest.mark.parametrize(
    "setup", [{"seed": "x"}, {"dealer": 0}, {"deals": [HANDS]}, {"scores": [0, 0]}, {"bags": [0, 0]}]
)
def test_any_part_of_a_setup_marks_the_game_as_practice_for_all_to_see(api, ann, setup):
    assert api.view(ann.create(setup=setup, visibility="public"))["practice"]


def test_a_setup_gives_the_dealer_hands_scores_and_bags(ann):
    spelt = [[f" {card[1].lower()}{card[0].replace('T', '10')}" for card in hand] for hand in HANDS]
    game = ann.create(setup={"dealer": 2, "deals": [spelt], "scores": [337, 0], "bags": [7, 0]})
    assert game["hand"] == [f"{rank}S" for rank in "23456789TJQKA"]
    assert (game["dealer"], game["to_move"], game["scores"], game["bags"]) == (2, [3], [337, 0], [7, 0])
    assert ok(ann.get(at(game, "/log")))["events"][0]["preset_deals"] == 1


def test_one_seed_deals_two_tables_alike_and_no_seed_does_not(ann):
    assert ann.create(setup={"seed": "ünï"})["hand"] == ann.create(setup={"seed": "ünï"})["hand"]
    assert ann.create()["hand"] != ann.create()["hand"]


@pytest.mark.parametrize(
    ("fields", "pointer", "says"),
    [
        ({"variant": None}, "/variant", "required"),
        ({"variant": "bridge"}, "/variant", "black_maria"),
        ({"varient": "spades"}, "/varient", "variant"),
        ({"a/b~": 1}, "/a~1b~0", "Unknown"),
        ({"seats": "me"}, "/seats", "list"),
        ({"seats": [ME]}, "/seats", "4 players"),
        ({"variant": "black_maria", "seats": [BOT] * 7}, "/seats", "3 to 6"),
        ({"seats": [ME, BOT, ME, BOT]}, "/seats/2", "one seat"),
        ({"seats": [ME, None, BOT, BOT]}, "/seats/1", "object"),
        ({"seats": [ME, "bot", BOT, BOT]}, "/seats/1", "object"),
        ({"seats": [ME, {}, BOT, BOT]}, "/seats/1/kind", "required"),
        ({"seats": [ME, {"kind": "friend"}, BOT, BOT]}, "/seats/1/kind", "open"),
        ({"seats": [ME, BOT | {"level": "expert"}, BOT, BOT]}, "/seats/1/level", "strong"),
        ({"seats": [ME, OPEN | {"level": "normal"}, BOT, BOT]}, "/seats/1/level", "bot"),
        ({"seats": [ME | {"player_id": "x"}, BOT, BOT, BOT]}, "/seats/0/player_id", "human"),
        ({"options": [1]}, "/options", "object"),
        ({"options": {"tarjet": 300}}, "/options/tarjet", "target"),
        ({"options": {"moon": "add"}}, "/options/moon", "target"),
        ({"options": {"target": 49}}, "/options/target", "50 to 2000"),
        ({"options": {"target": 300.5}}, "/options/target", "whole number"),
        ({"options": {"bidding": "mirror", "blind_nil": True}}, "/options/blind_nil", "bidding"),
        ({"visibility": "secret"}, "/visibility", "private, public"),
        ({"turn_seconds": 1}, "/turn_seconds", "2 to 604800"),
        ({"turn_seconds": 604_801}, "/turn_seconds", "604800"),
        ({"turn_seconds": True}, "/turn_seconds", "whole number"),
        ({"start_in_seconds": 86_401}, "/start_in_seconds", "86400"),
        ({"start_in_seconds": 4.5}, "/start_in_seconds", "whole number"),
        ({"bot_delay_ms": -1}, "/bot_delay_ms", "0 to 10000"),
        ({"bot_delay_ms": 10_001}, "/bot_delay_ms", "0 to 10000"),
        ({"setup": "easy"}, "/setup", "object"),
        ({"setup": {"hands": []}}, "/setup/hands", "deals"),
        ({"setup": {"seed": ""}}, "/setup/seed", "text"),
        ({"setup": {"dealer": 4}}, "/setup/dealer", "0 to 3"),
        ({"setup": {"deals": [HANDS[:3]]}}, "/setup/deals/0", "4 hands"),
        ({"setup": {"deals": [HANDS, [HANDS[0]] * 4]}}, "/setup/deals/1", "more than once"),
        ({"setup": {"deals": [[["1S"]]]}}, "/setup/deals/0/0/0", "1S"),
        ({"setup": {"deals": [HANDS]}, "options": {"jokers": "high"}}, "/setup/deals/0", "BJ"),
        ({"setup": {"deals": [HANDS] * 2}, "options": {"deals": 1}}, "/setup/deals", "at most 1"),
        ({"setup": {"scores": [1, 2, 3]}}, "/setup/scores", "2 scores"),
        ({"setup": {"scores": [1, "lots"]}}, "/setup/scores/1", "whole number"),
        ({"setup": {"bags": [10, 0]}}, "/setup/bags", "0 to 9"),
        ({"variant": "hearts", "setup": {"bags": [0] * 4}}, "/setup/bags", "no bags"),
    ],
)
def test_a_wrong_field_is_pointed_at_and_no_game_is_made(ann, redis_server, fields, pointer, says):
    with unchanged(redis_server):
        response = ann.post("/v1/games", {"variant": "spades"} | fields, key="first")
    assert pointers(response) == [pointer]
    assert says in response.json()["errors"][0]["detail"]


def test_several_wrong_fields_are_named_together(ann):
    response = ann.post("/v1/games", {"variant": "snap", "bot_delay_ms": -1, "colour": "red"})
    assert sorted(pointers(response)) == ["/bot_delay_ms", "/colour", "/variant"]
