"""What holds in every built-in game. The checks that hold in any game are in `tricklog.conformance`."""

import pytest

from domain.commands import EndGame, Kick, TakeSeat
from domain.competition.results import result_of
from domain.evolve import fold
from domain.logs import audit, export_log, log_from
from domain.turns import legal
from domain.variants import VARIANTS
from tests.support.random_tables import CASES, random_table
from tests.support.tables import random_move
from tricklog.conformance.trial import Tally, Trial

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_table_passes_the_published_checks(variant):
    tally = Tally()
    for case in (case for case in CASES if case[0] == variant):
        table, rng = random_table(*case, deals=2 + 2 * (case[2] % 2))
        Trial(rng, tally).run(table)
        check_what_only_the_built_in_games_promise(table)
    assert tally.twins["playing"] and not tally.unproven


def check_what_only_the_built_in_games_promise(table):
    game, rules = table.game, table.game.rules
    for scored in (recorded.event for recorded in table.log if recorded.event.type == "deal_scored"):
        assert all(line.points for line in scored.lines)
        assert sum(scored.tricks) == rules.plan(scored.deal).hand_size or not scored.lines
        assert not (rules.options.get("exact_target") and rules.target in scored.scores)
        if not any(line.reason == "moon" for line in scored.lines):
            charged = sum(line.points for line in scored.lines if line.reason == "penalty_cards")
            assert charged == sum(rules.penalties.values())
    best = min(game.scores) if rules.lowest_wins else max(game.scores)
    assert game.winners == tuple(side for side, score in enumerate(game.scores) if score == best)


@pytest.mark.parametrize(("variant", "players", "seed"), CASES)
def test_players_can_be_kicked_and_removed_and_the_game_ended_between_any_two_moves(variant, players, seed):
    table, rng = random_table(variant, players, seed)
    for _ in range(rng.randrange(50)):
        seat, chance = rng.choice(table.game.to_move), rng.random()
        if seat and not table.game.seats[seat].away and chance < 0.2:
            table.now += 120_000
            table.do(Kick(None if chance < 0.05 else "p0", seat))
        elif table.game.seats[seat].away == "kicked" and chance < 0.3:
            table.do(TakeSeat(f"p{seat}"))
        by = "bot" if table.game.seats[seat].away else "player"
        table.move(seat, random_move(legal(table.game, seat), rng), by=by)
        if table.game.ended:
            return
    winners = tuple(rng.sample(range(table.game.rules.sides), rng.randrange(3)))
    table.do(EndGame(winners))
    game, events = table.game, [recorded.event for recorded in table.log]
    verdict = audit(log_from(export_log(None, {}, table.log)))
    assert (verdict.error, verdict.shuffle_verified, fold(table.log)) == (None, True, game)
    assert [recorded.event for recorded in verdict.events[1:]] == events[1:]
    for seat in result_of(game, events).seats:
        earned = "forfeited" if game.seats[seat.seat].away else "won" if seat.side in winners else "lost"
        assert seat.outcome == (earned if winners else "none")


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_random_tables_try_every_choice_and_move_every_number(variant):
    tried = [random_table(*case)[0].game.rules.options for case in CASES if case[0] == variant]
    for option in VARIANTS[variant].options:
        values = {options[option.name] for options in tried}
        assert option.name == "deals" or len(values) >= max(2, len(option.choices)), option.name


def test_some_random_table_lands_a_score_on_its_target():
    tables = (random_table(*case, deals=3) for case in CASES if case[2] == 0)
    sheets = (
        r.event for table, rng in tables for r in table.play_out(rng).log if r.event.type == "deal_scored"
    )
    assert any(line.reason == "exact_target" for scored in sheets for line in scored.lines)
