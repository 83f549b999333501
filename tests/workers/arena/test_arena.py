import json

import pytest
from click.testing import CliRunner

from domain.moves import Call
from domain.variants import VARIANTS
from tests.workers.bots.games import GAMES
from tricklog.commands.arena import command
from workers.arena import Contest
from workers.arena.summary import Estimate
from workers.jobs.handlers import LEAST_EFFORT

pytestmark = pytest.mark.slow


def run(line):
    return CliRunner().invoke(command, line.split())


def report(line):
    result = run(f"--processes 1 {line} --json")
    assert result.exit_code == 0, result.output
    figures = json.loads(result.stdout)
    assert all(bot.pop("ms_per_decision") > 0 for bot in figures["bots"])
    return figures


@pytest.mark.parametrize("variant", ["spades", "dirty_lady"])
def test_duplicate_deals_cancel_the_luck_of_the_cards(variant):
    figures = report(f"{variant} normal normal --deals 5")
    assert (figures["margin"], figures["margin_interval"]) == (0, [0, 0])
    assert figures["deals_played"] == (10 if variant == "spades" else 15)


@pytest.mark.parametrize("variant", ["spades", "black_maria", "dirty_lady", "hearts"])
@pytest.mark.long
def test_easy_is_between_random_and_normal(variant):
    assert report(f"{variant} easy random --deals 15")["margin_interval"][0] > 0
    assert report(f"{variant} normal easy --deals 40")["margin_interval"][0] > 0


def test_habits_are_counted_for_each_bot_and_printed():
    careful, careless = (bot["habits"] for bot in report("spades normal random --deals 20")["bots"])
    assert careful["trumps_high_when_last"]["times"] == 0 < careful["trumps_high_when_last"]["chances"]
    shown = careless["trumps_high_when_last"]
    assert 0 < shown["times"] < shown["chances"]
    lines = run("spades normal random --deals 20 --processes 1").output.splitlines()
    assert f"{shown['times']} of {shown['chances']} (" in next(
        x for x in lines if "Trumps high when last" in x
    )


@pytest.mark.parametrize(("variant", "deals"), [("spades", 150), ("black_maria", 40)])
@pytest.mark.long
def test_strong_beats_normal_even_under_the_longest_backlog(variant, deals):
    assert (
        report(f"{variant} strong normal --deals {deals} --effort {LEAST_EFFORT}")["margin_interval"][0] > 0
    )


def test_a_seed_gives_one_result_on_any_number_of_cores():
    figures = report("spades normal random --deals 6 --seed 5")
    assert report("spades normal random --deals 6 --seed 5 --processes 2") == figures
    assert report("spades normal random --deals 6 --seed 6")["margin"] != figures["margin"]


def test_a_bag_in_a_lone_deal_is_charged_its_share_of_the_penalty():
    figures = report("spades normal random --deals 10 --option bag_limit=50 --option bag_penalty=500")
    first, second = (bot["points_per_deal"] - 10 * bot["bags_per_deal"] for bot in figures["bots"])
    assert figures["margin"] == pytest.approx(first - second)


def test_whole_games_are_played_to_their_end():
    figures = report("spades normal random --games 2 --option partners=False --option deals=3")
    assert (figures["games"], figures["deals_played"], figures["options"]["partners"]) == (2, 24, False)
    assert figures["won"] > 0.5


def test_a_rotating_pass_rotates_from_deal_to_deal():
    contest = Contest("hearts", ("normal", "normal"), 4)
    assert [contest.game(number).deal.pass_offset for number in range(5)] == [1, 3, 2, 0, 1]


def estimate(totals, counts):
    sums = Estimate()
    for total, count in zip(totals, counts, strict=True):
        sums.add(total, count)
    return sums.figures()


def test_the_interval_is_students():
    # The mean is 3 and its standard error 0.7071; t for four degrees of freedom is 2.776.
    mean, interval = estimate([2, 4, 6, 8, 10], [2] * 5)
    assert (mean, interval) == (3, pytest.approx([1.037, 4.963], abs=0.005))
    assert estimate([4], [2]) == (2, None)


def test_the_report_for_spades_names_contracts_nils_and_bags():
    output = run("Spades normal random --deals 2 --processes 1").output
    assert all(
        text in output for text in ("95% interval", "Contracts made", "Nils made", "Bags", "a decision")
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bridge normal normal", "Expected one of spades"),
        ("spades best normal", "'random', 'easy', 'normal', 'strong'"),
        ("spades normal normal --deals 0", "--deals"),
        ("spades normal normal --deals 1 --games 1", "not both"),
        ("whist normal normal --players 3", "for 4 players"),
        ("spades normal normal --effort nan", "--effort"),
        ("spades normal normal --option moon=add", "no option"),
        ("spades normal normal --option jokers", "NAME=VALUE"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(line, cause):
    result = run(line)
    assert result.exit_code == 2
    assert cause in result.output


def test_a_deal_that_is_thrown_in_counts_for_nothing(monkeypatch):
    monkeypatch.setattr("workers.bots.choose", lambda *_given: Call("pass"))
    figures = report("euchre normal random --deals 3 --option stick_the_dealer=false")
    assert (figures["deals_played"], figures["margin"], figures["bots"][0]["contracts"]) == (6, 0, 0)


@pytest.mark.parametrize("line", ["euchre", "call_break", "survivors --players 2 --games 3"])
def test_any_game_is_reported_by_what_it_counts(line, monkeypatch):
    for name, variant in GAMES.items():
        monkeypatch.setitem(VARIANTS, name, variant)
    variant, _, more = line.partition(" ")
    first = report(f"{variant} normal random {more or '--deals 10'}")["bots"][0]
    assert "contracts" not in first if more else 0 < first["contracts_made"] <= first["contracts"] <= 40
