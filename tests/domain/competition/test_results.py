import random

import pytest

from domain.commands import AbandonIdle, CallOff, Kick, LeaveSeat, TakeSeat
from domain.competition.results import result_of
from domain.creation import NORMAL_BOT
from domain.decide import open_game
from domain.events import Occupant
from domain.practice.forks import fork
from domain.visibility import shown_result
from tests.support.random_tables import CASES, random_table
from tests.support.stacked import bid, finish_deal, first_move, stacked
from tests.support.tables import Table


def result(table):
    return result_of(table.game, [recorded.event for recorded in table.log])


def outcomes(table):
    return [seat.outcome for seat in result(table).seats]


def reasons(table):
    return [seat.forfeit_reason for seat in result(table).seats]


def north_has_the_spades(*bids):
    """Seat 0 takes every trick."""
    return bid(stacked("spades", "S", deals=1), *bids)


def play_out(table, by=lambda seat, moves_made: "player"):
    made = [0] * len(table.game.seats)
    while not table.game.ended:
        seat = table.game.to_move[0]
        table.move(seat, first_move(table, seat), by=by(seat, made[seat]))
        made[seat] += 1
    return table


def test_a_finished_game_of_spades_is_worked_out_for_each_seat():
    found = result(play_out(north_has_the_spades(11, 0, 0, 2)))
    assert (found.status, found.reason, found.deals, found.scores) == ("finished", None, 1, (212, 80))
    assert [(seat.outcome, seat.lead) for seat in found.seats] == [("won", 132), ("lost", -132)] * 2
    assert [tuple(seat.counts.values()) for seat in found.seats] == [
        (1, 1, 0, 0, 2),
        (1, 0, 1, 1, 0),
        (1, 1, 1, 1, 2),
        (1, 0, 0, 0, 0),
    ]
    assert list(found.seats[0].counts) == ["contracts_bid", "contracts_made", "nils_bid", "nils_made", "bags"]


def test_two_nils_are_no_contract_and_a_failed_one_is_not_made():
    first = result(play_out(north_has_the_spades(0, 1, 0, 1))).seats[0]
    assert first.counts == {
        "contracts_bid": 0,
        "contracts_made": 0,
        "nils_bid": 1,
        "nils_made": 0,
        "bags": 13,
    }


@pytest.mark.parametrize(("moon", "moons", "leads"), [("add", 1, [26, -26 / 3]), ("off", 0, [-26, 26 / 3])])
def test_where_the_lowest_wins_a_lead_has_its_sign_turned(moon, moons, leads):
    table = stacked("hearts", "C", deals=1, pass_direction="none", moon=moon)
    finish_deal(table)
    shooter, other, *_ = result(table).seats
    assert shooter.counts == {"penalty_points": 26, "queens_taken": 1, "moons": moons}
    assert other.counts == {"penalty_points": 0, "queens_taken": 0, "moons": 0}
    assert [shooter.lead, other.lead] == leads


def test_a_player_who_left_does_not_share_the_bots_win():
    table = north_has_the_spades(11, 1, 1, 1)
    table.do(LeaveSeat("p2", 2))
    play_out(table, lambda seat, _: "bot" if seat == 2 else "player")
    assert (table.game.winners, outcomes(table)) == ((0,), ["won", "lost", "forfeited", "lost"])
    assert reasons(table) == [None, None, "away", None]


@pytest.mark.parametrize(("missed", "outcome"), [(3, "won"), (4, "forfeited")])
def test_a_player_who_came_back_forfeits_if_bots_made_over_a_quarter_of_their_14_moves(missed, outcome):
    table = north_has_the_spades(11, 1, 1, 1)
    table.do(LeaveSeat("p0", 0))
    play_out(table, lambda seat, made: "bot" if seat == 0 and made < missed else "player")
    assert table.game.seats[0].away is None
    assert (outcomes(table)[0], reasons(table)[0]) == (outcome, "missed_moves" if missed == 4 else None)


@pytest.mark.parametrize(("then", "outcome"), [(TakeSeat("p2"), "won"), (LeaveSeat("p2", 2), "forfeited")])
def test_a_bots_moves_after_a_kick_do_not_count_unless_the_player_then_leaves(then, outcome):
    table = north_has_the_spades(11, 1)
    table.now += 120_000
    table.do(Kick("p0", 2))

    def by(seat, made):
        if (seat, made) == (2, 8):
            table.do(then)
        return "bot" if seat == 2 and table.game.seats[2].away and made < 13 else "player"

    play_out(table, by)
    assert (table.game.seats[2].away, outcomes(table)[2]) == (None, outcome)


def test_exactly_a_quarter_is_no_forfeit():
    table = north_has_the_spades()
    for by in ("clock", "player", "player", "player"):
        while (seat := table.game.to_move[0]) != 0:
            table.move(seat, first_move(table, seat))
        table.move(0, first_move(table, 0), by=by)
    table.do(AbandonIdle())
    assert outcomes(table)[0] == "none"


def test_an_idle_game_is_forfeited_by_whoever_it_waited_for():
    table = north_has_the_spades(3)
    table.do(AbandonIdle())
    assert (result(table).reason, outcomes(table)) == ("idle", ["none", "forfeited", "none", "none"])
    assert reasons(table) == [None, "idle", None, None]


def test_calling_off_is_a_forfeit_only_once_the_game_has_started():
    me = Occupant("human", "p0")
    started, waiting = Table(seats=(me, *[NORMAL_BOT] * 3)), Table(seats=(me, *[Occupant("open")] * 3))
    waiting.do(TakeSeat("p1"))
    for table in (started, waiting):
        table.do(CallOff("p0"))
    assert (outcomes(started), outcomes(waiting)) == (["forfeited", "none", "none", "none"], ["none"] * 4)
    assert (reasons(started), reasons(waiting)) == (["called_off", None, None, None], [None] * 4)
    assert result(waiting).started_at is None


def test_the_moves_that_a_fork_repeats_are_not_held_against_its_player():
    played = play_out(north_has_the_spades(11, 1, 1, 1), lambda *_: "bot")
    game, events = open_game(fork(played.log, None, len(played.log), "new", None, "seed", "invite"))
    found = result_of(game, events)
    assert (found.practice, found.seats[0].outcome) == (True, "won")


@pytest.mark.parametrize("case", CASES[::3], ids=str)
def test_in_any_game_the_leads_add_up_to_nothing_and_no_secret_is_shown(case):
    table = random_table(*case, deals=2)[0].play_out(random.Random(1))
    found = result(table)
    assert sum({seat.side: seat.lead for seat in found.seats}.values()) == pytest.approx(0)
    assert {seat.side for seat in found.seats if seat.outcome == "won"} == set(table.game.winners)
    assert all(type(count) is int for seat in found.seats for count in seat.counts.values())
    text = repr(shown_result("game", found))
    assert not any(
        repr(secret) in text for secret in (*table.game.rules.pack, table.game.created.seed, "invite")
    )
