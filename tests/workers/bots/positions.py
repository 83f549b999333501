"""Positions for the bots' tests."""

import random
from collections import Counter

from domain.commands import MakeMove
from domain.consequences import consequence, deal_of
from domain.creation import Setup
from domain.deal import Trick
from domain.decide import decide
from domain.events import DealStarted
from domain.evolve import evolve, fold
from domain.frozen import replace
from domain.logs import audit, read_log
from domain.logs.moves import moves_in
from domain.moves import Bid, Legal, Play
from domain.variants import VARIANTS, rules_for
from domain.visibility import Knowledge, knowledge
from tests.support.paths import FIXTURES
from tests.support.tables import Table, random_options
from workers.bots import choose
from workers.bots.card_memory import plays

TABLES = [(name, players) for name, variant in VARIANTS.items() for players in variant.players]
KERNEL_TABLES = [(name, players) for name, players in TABLES if name != "euchre"]


def random_table(variant, players, rng, **fixed):
    """Random options, and scores and bags from the middle of a game."""
    options = random_options(variant, players, rng, **fixed)
    rules = rules_for(variant, players, options)
    scores = tuple(rng.randrange(-150, 150) for _ in range(rules.sides))
    bags = tuple(rng.randrange(rules.bag_limit or 9) for _ in rules.opening_bags(None)) or None
    return Table(variant, players, options, seed=str(rng.random()), setup=Setup(scores=scores, bags=bags))


def set_table(variant, hands, moves="", options=None, scores=None, bags=None, turned=None):
    """Seat 0 is first. `hands` name some cards of each seat, and the rest are dealt around them.

    `moves` are bids and cards, in turn.
    """
    passing = "pass_direction" in rules_for(variant, len(hands), {}).options
    options = ({"pass_direction": "none"} if passing else {}) | (options or {})
    rules = rules_for(variant, len(hands), options)
    hands = [hand.split() for hand in hands]
    rest = [card for card in rules.pack if card != turned and not any(card in hand for hand in hands)]
    random.Random(1).shuffle(rest)
    full = tuple((*hand, *(rest.pop() for _ in range(rules.plan(1).hand_size - len(hand)))) for hand in hands)
    setup = Setup(
        dealer=len(hands) - 1, deals=(full,), turned=(turned,) if turned else (), scores=scores, bags=bags
    )
    table = Table(variant, len(hands), options, setup=setup)
    for move in moves.split():
        table.move(table.game.to_move[0], Bid(int(move)) if move.isdigit() else Play(move))
    return table


def to_move(table):
    return knowledge(table.game, table.game.to_move[0])


def decisions(table, level, rng):
    """Play the game out, giving each move with what its seat knew, before it is made."""
    while not table.game.ended:
        known = to_move(table)
        move = choose(level, known, rng, effort=0.01)
        yield table.game.version + 1, known, move
        table.move(known.seat, move)


def with_hidden_cards_shuffled(game, seat, rng):
    deal = game.deal
    seen = {
        deal.turned,
        *deal.hands[seat],
        *deal.discarded[seat],
        *deal.trick,
        *(card for each in deal.tricks for card in each.cards),
    }
    cards = [card for card in game.rules.pack if card not in seen]
    rng.shuffle(cards)

    def swapped(piles):
        return tuple(
            pile if other == seat else game.rules.sort(c if c == deal.turned else cards.pop() for c in pile)
            for other, pile in enumerate(piles)
        )

    return replace(game, deal=replace(deal, hands=swapped(deal.hands), discarded=swapped(deal.discarded)))


def assert_possible(table, known, hands, passed, discarded):
    """With these hidden cards the domain accepts the deal's moves, and the seat comes to know the same."""
    begun = max(at for at, recorded in enumerate(table.log) if isinstance(recorded.event, DealStarted))
    dealt = []
    for seat, hand in enumerate(hands):
        cards = Counter(
            [*hand, *discarded[seat], *passed[seat], *(c for s, c, _ in plays(known) if s == seat)]
        )
        cards.subtract(passed[(seat - known.pass_offset) % len(hands)])
        cards.subtract([known.turned] if known.chosen and known.chosen.taken_by == seat else [])
        dealt.append(tuple(cards.elements()))
    assert {len(hand) for hand in dealt} == {known.hand_size}
    assert len({card for hand in dealt for card in hand}) == known.hand_size * len(hands)
    holder = known.rules.plan(known.deal).holder_of_turned(known.dealer, len(hands))
    assert [seat for seat, hand in enumerate(dealt) if known.turned in hand] == [holder] * (
        holder is not None
    )

    game = fold(table.log[:begun])
    game = evolve(game, deal_of(game, dealt, known.dealer, known.turned))
    while event := consequence(game):
        game = evolve(game, event)
    for seq, command in moves_in(table.log):
        move, laid = command.move, {"pass": passed, "discard": discarded}.get(command.move.type)
        # A seat that chose at the same time as this one is imagined not to have yet.
        if seq > begun and (laid is None or laid[command.seat]):
            game, _ = decide(game, MakeMove(command.seat, type(move)(laid[command.seat]) if laid else move))
    assert knowledge(game, known.seat) == known


def recorded(name):
    """What the seat to move knows at the end of a log in `tests/fixtures/positions`."""
    verdict = audit(read_log((FIXTURES / "positions" / f"{name}.json").read_bytes()))
    assert verdict.valid
    game = fold(verdict.events)
    return knowledge(game, game.to_move[0])


def ending(variant, hand, trick, scores, won=(), taken=None, out="", bids=None, bags=(), options=None):
    """What seat 3 of four knows late in a deal, last to a `trick` or on lead. It cannot be searched.

    Each seat has `won` so many tricks, or has `taken` these penalty cards. The cards in `out` and any other
    penalty cards are still to come, as far as there is room for them.
    """
    rules, hand, trick = rules_for(variant, 4, options or {}), hand.split(), trick.split()
    taken = {seat: cards.split() for seat, cards in (taken or {}).items()}
    placed = {*hand, *trick, *out.split(), *(card for cards in taken.values() for card in cards)}
    rest = sorted((card for card in rules.pack if card not in placed), key=rules.penalties.__contains__)
    winners = [seat for seat, count in enumerate(won) for _ in range(count)]
    gone = [card for cards in taken.values() for card in cards] + rest
    tricks = tuple(
        Trick(0, tuple(gone[4 * n : 4 * n + 4]), winners[n] if won else next(iter(taken), 1))
        for n in range(rules.plan(1).hand_size - len(hand))
    )
    following = [card for card in hand if trick and rules.suit_of[card] == rules.suit_of[trick[0]]]
    legal = Legal("play", rules.sort(following or hand), count=1)
    seen = (bids or (None,) * 4, (), tricks, tuple(trick), 0 if trick else 3, True, scores, bags)
    return Knowledge(rules, 3, legal, rules.sort(hand), (), (), 0, 1, 3, 13, rules.plan(1).trump, None, *seen)
