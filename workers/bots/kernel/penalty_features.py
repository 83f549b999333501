"""What the policy notices when passing or avoiding penalties. See `contract_features`."""

from workers.bots.kernel.compiling import inlined
from workers.bots.kernel.contract_features import Features, above, below, but_lowest, masters
from workers.bots.kernel.instructions import count, last
from workers.bots.kernel.layout import MOON_OFF, PASS_BANKS, PASSING, PENALTY_BANKS, Record


@inlined
def _still_to_play(rules: Record, deal: Record) -> int:
    seats = ((1 << rules.players - 1 - deal.played) - 1) << deal.turn + 1
    return int((seats | seats >> rules.players) & (1 << rules.players) - 1)


@inlined
def _moon(rules: Record, deal: Record) -> tuple[int, int]:
    """Who may still shoot it (0 nobody, 1 anybody, 2 this seat, 3 and up another), and the points taken."""
    takers = taker = taken = 0
    for seat in range(rules.players):
        takers += deal.penalties[seat] > 0
        taker = seat if deal.penalties[seat] else taker
        taken += deal.penalties[seat]
    if rules.moon == MOON_OFF or takers > 1:
        return 0, taken
    if not takers or taker == deal.turn:
        return 1 + takers, taken
    return 3 if deal.played and taker == deal.winner else 4 + (
        _still_to_play(rules, deal) >> taker & 1
    ), taken


@inlined
def situation(rules: Record, deal: Record, hand: int) -> tuple[int, Features]:
    out, following = deal.live & ~hand, deal.played > 0
    led, light = rules.suits[deal.led], rules.penalties & ~rules.heavy
    moon, taken = _moon(rules, deal)
    tops = exits = voids = 0
    for suit in range(4):
        held, others = hand & rules.suits[suit], out & rules.suits[suit]
        tops += masters(held, others)
        exits += count(held >> last(others)) if others else 0
        voids += (held == 0) & (others != 0)
    if deal.phase == PASSING:
        bank = PASS_BANKS + (rules.players > 3)
        place = 4 * (rules.pass_count - 1 - rules.hand_size + count(hand))
        place += (deal.pass_offset == 1) + 2 * (deal.pass_offset == rules.players - 1)
    else:
        bank = PENALTY_BANKS + 6 * (rules.players > 3) + 3 * (moon > 0) + following * (1 + (hand & led == 0))
        place = rules.players - 1 - deal.played
    heavy_suits = 0
    if deal.live & rules.heavy:
        heavy_suits = rules.suits[rules.suit_of[last(deal.live & rules.heavy)]]
    return bank, (
        place,
        min(deal.penalty, 6) + (deal.penalty > 6) + (deal.penalty > 12) + 9 * (deal.bonus < 0),
        deal.left - 1,
        following * above(1 << deal.best, out & led),
        following * count((out & led) >> deal.best),
        4 * count(out & rules.heavy) + count(hand & rules.heavy),
        count(out & light),
        min(count(hand & light), 8),
        min(count(hand & heavy_suits & ~rules.heavy), 7) + 8 * (hand & rules.heavy != 0),
        rules.must_break * (deal.broken == 0)
        + 2 * ((deal.left == rules.hand_size) > rules.first_trick_points),
        moon + 6 * (rules.moon & 1),
        10 * taken // rules.total,
        min(tops, 9),
        min(exits, 3) + 4 * voids,
        rules.players - 3 + 4 * min(count(rules.heavy) - 1, 1) + 8 * (rules.unpassable != 0),
        (out & rules.bonuses != 0) + 2 * (hand & rules.bonuses != 0),
        min(count(hand & rules.high), 9),
        min(count(hand & rules.low), 7),
        min(masters(hand & light, out & light), 3) * 4 + min(count(hand & light & rules.low), 3),
        count(out & light & ((1 << (last(hand & light) & 63)) - 1)) if hand & light else 15,
    )


@inlined
def suit_features(rules: Record, deal: Record, hand: int, suit: int) -> Features:
    cards = rules.suits[suit]
    held, out = hand & cards, deal.live & ~hand & cards
    heavy, second_lowest = deal.live & cards & rules.heavy, but_lowest(held)
    light = 8 * (cards & rules.penalties & ~rules.heavy != 0)
    guards = count(held >> last(heavy) + 1)
    waiting = _still_to_play(rules, deal)
    return (
        light + min(count(held), 7),
        count(out),
        4 * min(count(deal.voids[suit] & waiting), 3) + min(count(~deal.voids[suit] & waiting), 3),
        4 * count(out & heavy) + count(held & heavy),
        (1 + min(guards, 6) + 8 * (count(held) > guards)) if heavy else 0,
        light + min(above(held, out), 7),
        below(held, out),
        below(second_lowest, out),
        below(but_lowest(second_lowest), out),
        (out & rules.bonuses != 0) + 2 * (held & rules.bonuses != 0) + 4 * min(count(deal.voids[suit]), 3),
    )


@inlined
def card_features(rules: Record, deal: Record, hand: int, card: int, choices: int, winning: int) -> Features:
    cards, higher = rules.suits[rules.suit_of[card]], (1 << card) - 1
    out, wins = deal.live & ~hand & cards, winning >> card & 1
    alike = choices & cards & (winning if wins else ~winning)
    over, under, points = count(out & higher), count(out >> card), rules.points[card]
    return (
        8 * wins + min(over, 7),
        8 * wins + min(under, 7),
        15 if points < 0 else min(points, 14),
        8 * (points > 0) + 4 * wins + 2 * (alike & higher == 0) + (alike >> card == 1),
        8 * wins + min(count((out & rules.heavy) >> card), 3) + 4 * ((out & rules.bonuses) >> card != 0),
        4 * min(count(hand & cards & higher), 3) + min(count((hand & cards) >> card) - 1, 3),
        under + (under > 0) * 2 * (over == 0),
    )
