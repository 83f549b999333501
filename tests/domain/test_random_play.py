"""What holds in every game, whatever its rules."""

import pytest

from domain.commands import EndGame, Kick, MakeMove, TakeSeat
from domain.competition.results import result_of
from domain.decide import decide
from domain.evolve import fold
from domain.logs import audit, export_log, log_from
from domain.moves import Bid, Pass, Play
from domain.refusals import Refusal
from domain.turns import legal
from domain.variants import VARIANTS
from tests.support.random_tables import CASES, moves_to_try, random_table
from tests.support.tables import random_move

pytestmark = pytest.mark.slow


every_table = pytest.mark.parametrize(("variant", "players", "seed"), CASES)


def accepted(game, seat, move):
    try:
        return bool(decide(game, MakeMove(seat, move))[1])
    except Refusal:
        return False


def offered(choice, move):
    if choice is None or choice.type != move.type:
        return False
    match move:
        case Bid(bid):
            return bid in choice.bids
        case Play(card):
            return card in choice.cards
        case Pass(cards):
            return len(cards) == len(set(cards) & set(choice.cards)) == choice.count
    return True


@every_table
def test_legal_is_exactly_what_decide_accepts(variant, players, seed):
    table, rng = random_table(variant, players, seed, deals=1)
    while not table.game.ended:
        game = table.game
        for seat in {game.to_move[0], rng.randrange(players)}:
            choice = legal(game, seat)
            assert (choice is not None) == (seat in game.to_move)
            for move in moves_to_try(game.deal.hands[seat], rng):
                assert accepted(game, seat, move) == offered(choice, move), (seat, move)
        table.move_at_random(rng)


@every_table
def test_no_card_is_lost_and_the_log_folds_to_the_live_state(variant, players, seed):
    table, rng = random_table(variant, players, seed, deals=4)
    folded, rules = fold(table.log), table.game.rules
    while not table.game.ended:
        table.move_at_random(rng)
        folded, deal = fold(table.log[folded.version :], folded), table.game.deal
        assert folded == table.game
        in_transit = deal.passed if deal.phase == "passing" else ()
        places = (*deal.hands, *in_transit, deal.trick, *(trick.cards for trick in deal.tricks))
        out = [card for cards in places for card in cards]
        assert len(out) == len(set(out) & set(rules.pack)) == rules.plan(deal.number).hand_size * players
        assert deal.turned is None or (deal.turned in out) == (len(out) == len(rules.pack))
    assert fold(table.log) == table.game
    assert table.game.version == len(table.log)


@every_table
def test_lines_add_up_to_the_points_and_points_to_the_scores(variant, players, seed):
    table, rng = random_table(variant, players, seed, deals=3)
    game, scores = table.game, table.game.scores
    sheet = [r.event for r in table.play_out(rng).log if r.event.type == "deal_scored"]
    assert sheet
    for scored in sheet:
        for side, points in enumerate(scored.points):
            assert sum(line.points for line in scored.lines if line.side == side) == points
            assert scored.scores[side] == scores[side] + points
        assert all(line.points for line in scored.lines)
        assert all(line.seat is None or game.rules.side_of[line.seat] == line.side for line in scored.lines)
        assert sum(scored.tricks) == game.rules.plan(scored.deal).hand_size
        assert not (game.rules.options.get("exact_target") and game.rules.target in scored.scores)
        if not any(line.reason == "moon" for line in scored.lines):
            charged = sum(line.points for line in scored.lines if line.reason == "penalty_cards")
            assert charged == sum(game.rules.penalties.values())
        scores = scored.scores
    best = min(scores) if game.rules.lowest_wins else max(scores)
    assert table.game.winners == tuple(side for side, score in enumerate(scores) if score == best)


@every_table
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
