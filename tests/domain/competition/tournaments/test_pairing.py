"""Who sits where in a tournament's rounds."""

import random
from collections import Counter
from itertools import combinations

import pytest

from domain.competition.tournaments.pairing import seat_round

ALONE, PAIRS = (0, 1, 2, 3), (0, 1, 0, 1)
TABLES = [(0, 1), (0, 1, 2), ALONE, PAIRS, (0, 1, 2, 3, 4), (0, 1, 2, 0, 1, 2), (0, 1) * 3, (0, 1, 0, 1, 2)]


def flat(lists):
    return [item for items in lists for item in items]


def players(count):
    return [f"p{number}" for number in range(count)]


def rounds_of(count, side_of, rounds, seed="seed", duplicate=False, steady=False):
    """The standings are new in each round, unless they are `steady`."""
    rng, ranked, played = random.Random(seed), players(count), []
    for _ in range(rounds):
        ranked = ranked if steady else rng.sample(ranked, count)
        played.append(seat_round(ranked, {}, flat(played), side_of, duplicate, seed))
    return played


def sides(tables, side_of):
    return {
        frozenset(p for p, each in zip(table, side_of, strict=True) if p and each == side)
        for table in tables
        for side in side_of
    } - {frozenset()}


def repeats(rounds, side_of):
    met = Counter(
        frozenset((a, b))
        for table in flat(rounds)
        for (a, one), (b, other) in combinations(zip(table, side_of, strict=True), 2)
        if a and b and one != other
    )
    return met.total() - len(met)


@pytest.mark.parametrize("side_of", TABLES)
def test_whoever_comes_and_goes_each_has_one_seat_at_the_fewest_tables_beside_their_partner(side_of):
    rng = random.Random(str(side_of))
    for count in (2, 3, 5, 6, 7, 10, 19, 150):
        everybody, past = players(count), []
        named = {"p0": "p1", "p1": "p0", "p2": "p0", "p3": "p3", "p4": "nobody"}
        for _ in range(4):
            ranked = rng.sample(everybody, count - rng.randrange(3))
            tables = seat_round(ranked, named, past, side_of, rng.random() < 0.5, "seed")
            assert sorted(p for table in tables for p in table if p) == sorted(ranked)
            assert len(tables) == -(-len(ranked) // len(side_of))
            assert all(any(table) and len(table) == len(side_of) for table in tables)
            if side_of.count(0) > 1 and {"p0", "p1"} <= set(ranked):
                assert any({"p0", "p1"} <= side for side in sides(tables, side_of))
            past += tables


def test_partners_are_parted_only_where_no_side_has_room_for_them():
    named = dict(zip("abcdef", "badcfe", strict=True))
    tables = seat_round(list("abcdef"), named, [], (0, 1, 1), False, "seed")
    assert sorted(flat(tables)) == list("abcdef")
    assert all(named[table[1]] == table[2] for table in tables)


@pytest.mark.parametrize("side_of", [PAIRS, (0, 1) * 3])
def test_the_sides_of_the_first_round_are_kept(side_of):
    first, *later = rounds_of(23, side_of, 4)
    assert all(sides(tables, side_of) == sides(first, side_of) for tables in later)


def test_those_left_without_a_partner_get_each_other_and_the_lowest_gets_a_bot():
    past = [tuple("acbd"), ("e", "g", "f", None)]
    tables = seat_round(list("gabce"), {}, past, PAIRS, False, "seed")
    assert sides(tables, PAIRS) == set(map(frozenset, ["ab", "gc", "e"]))


@pytest.mark.parametrize(("named", "pairs"), [({}, ["ad", "bc"]), ({"a": "b", "b": "a"}, ["ab", "cd"])])
def test_a_partner_who_comes_back_displaces_a_stand_in_only_if_named(named, pairs):
    past = [tuple("acbd"), ("a", "e", "d", None)]
    tables = seat_round(list("abcd"), named, past, PAIRS, False, "seed")
    assert sides(tables, PAIRS) == set(map(frozenset, pairs))


def test_a_partner_who_comes_back_displaces_a_bot():
    past = [tuple("acbd"), ("a", "c", None, "d")]
    assert frozenset("ab") in sides(seat_round(list("aecdfb"), {}, past, PAIRS, False, "seed"), PAIRS)


@pytest.mark.parametrize(
    ("count", "side_of", "rounds"),
    [(16, ALONE, 5), (15, ALONE, 5), (14, ALONE, 5), (16, PAIRS, 7), (12, PAIRS, 5), (10, PAIRS, 5)],
)
def test_a_small_field_is_never_led_into_a_repeat(count, side_of, rounds):
    assert not any(repeats(rounds_of(count, side_of, rounds, str(seed)), side_of) for seed in range(25))


@pytest.mark.parametrize(("count", "side_of"), [(200, ALONE), (200, PAIRS), (130, ALONE)])
def test_a_large_field_has_no_repeat_even_if_its_standings_never_change(count, side_of):
    assert repeats(rounds_of(count, side_of, 12, steady=True), side_of) == 0


def test_repeats_that_cannot_be_avoided_are_few_and_shared_out():
    assert repeats(rounds_of(12, ALONE, 2), ALONE) == 3
    tables = Counter(map(frozenset, flat(rounds_of(8, PAIRS, 6, steady=True))))
    assert list(tables.values()) == [2] * 6


@pytest.mark.parametrize("side_of", [ALONE, (0, 1)])
def test_tables_are_near_in_the_standings_with_the_leaders_first(side_of):
    for number, table in enumerate(rounds_of(200, side_of, 2, steady=True)[1]):
        assert all(abs(int(player[1:]) // len(side_of) - number) <= 2 for player in table)


@pytest.mark.parametrize(("count", "people"), [(5, [2, 3]), (6, [3, 3]), (9, [3, 3, 3]), (13, [3, 3, 3, 4])])
def test_bots_are_spread_over_the_tables(count, people):
    for tables in rounds_of(count, ALONE, 2):
        assert sorted(4 - table.count(None) for table in tables) == people


def test_people_take_turns_with_the_bots_from_the_bottom_up():
    rounds = rounds_of(199, ALONE, 6, steady=True)
    with_bots = [int(p[1:]) for table in flat(rounds[1:]) if None in table for p in table if p]
    assert len(set(with_bots)) == len(with_bots) == 15
    assert min(with_bots) > 170


@pytest.mark.parametrize(("count", "side_of"), [(13, ALONE), (5, ALONE), (9, PAIRS)])
def test_in_duplicate_the_bots_hold_different_cards(count, side_of):
    for tables in rounds_of(count, side_of, 5, duplicate=True):
        seats = [seat for table in tables for seat, player in enumerate(table) if player is None]
        assert len(set(seats)) == 3


def test_duplicate_varies_who_is_compared_with_whom():
    def compared_again(duplicate, seed):
        rounds = rounds_of(16, ALONE, 5, seed, duplicate)
        seats = [seat for tables in rounds for seat in zip(*tables, strict=True)]
        compared = Counter(pair for seat in seats for pair in combinations(sorted(seat), 2))
        return compared.total() - len(compared)

    varied, by_lot = (sum(compared_again(each, str(seed)) for seed in range(10)) for each in (True, False))
    assert varied < 0.8 * by_lot


@pytest.mark.parametrize("side_of", [ALONE, PAIRS])
def test_the_first_round_is_drawn_by_the_seed_alone(side_of):
    def first(ranked, seed):
        return seat_round(ranked, {}, [], side_of, True, seed)

    assert first(players(18), "one") == first(players(18)[::-1], "one")
    assert {*map(frozenset, first(players(18), "one"))} != {*map(frozenset, first(players(18), "two"))}


def test_a_pace_changes_nothing_even_if_it_reads_ahead():
    arguments = players(41), {}, flat(rounds_of(41, PAIRS, 3)), PAIRS, True, "seed"
    assert seat_round(*arguments, pace=list) == seat_round(*arguments)
