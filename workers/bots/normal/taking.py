"""How to take tricks for a side, in Whist and in Spades.

The weights were fitted to the analysis of self-play, so they make sense only together.
"""

from math import prod

from workers.bots.normal.choice import Choice, Maxims
from workers.bots.normal.trick_sense import TrickSense


def to_take(sense: TrickSense, card: Choice) -> Maxims:
    return _follow(sense, card) if sense.best else _lead(sense, card)


def _lead(sense: TrickSense, card: Choice) -> Maxims:
    knowledge, lacks = sense.knowledge, sense.lacks
    enemy_trumps = 1 - prod(lacks[seat][sense.trump] for seat in sense.opponents)
    partners_suit = any(
        trick.leader == sense.partner and sense.recall.suit(trick.cards[0]) == card.suit
        for trick in knowledge.tricks
    )
    last = sense.recall.after[-1]
    return {
        "lead a card that may win": 5.1 * card.takes,
        "keep a card that may win later": -4.6 * card.cost,
        "cash a winner": 2.9 * card.master,
        "cash it while they can still trump": 3.1 * card.master * enemy_trumps,
        "do not underlead a winner": -1.9 * (card.tops[0] == 0) * sense.trumps_out / 6,
        "lead from a sequence": 3.6 * card.sequence * card.cost,
        "drive out the ace from king and queen": 2.4 * card.sequence * (card.above == 1),
        "do not lead a suit's only honour": -1.0 * card.highest * (card.length > 1) * card.below / 6,
        "with trumps to come in by, honours can wait": -1.3 * card.high * sense.trumps / 3,
        "lead a singleton": 1.9 * (card.length == 1) * sense.trumps_out / 6,
        "shorten a doubleton": 1.1 * (card.length == 2) * enemy_trumps,
        "set up a long suit": 1.1 * card.length * card.extra / 8,
        "return the partner's suit": 1.5 * partners_suit * card.out / 6,
        "give the partner a ruff": 4.4 * card.partner_ruffs * card.out / 6,
        "give the last hand no ruff": -5.9 * sense.ruffs(last, card.suit) * (last in sense.opponents),
        "draw trumps from length": 2.3 * card.trump * card.extra,
        "keep high trumps": -2.2 * card.trump * card.below / 6,
        "draw none if the opponents may have none": -11.1 * card.trump * (1 - enemy_trumps),
        "and never only the partner's": -20.0 * card.trump * (card.out > 0 and not enemy_trumps),
    }


def _follow(sense: TrickSense, card: Choice) -> Maxims:
    second, can_ruff = sense.helper is not None, sense.trumps > 0
    return {
        "win the trick": 21.9 * card.takes,
        "keep a card that may win a later one": -9.6 * card.cost,
        "play low": -2.7 * card.high * card.out / 6,
        "spare one of a sequence": 3.0 * card.sequence * card.cost,
        "second hand low": -7.4 * second * card.holds * (card.suit == card.led),
        "and in no hurry to trump": -6.2 * second * card.holds,
        "unless it has a winner": 10.3 * second * card.holds * card.master,
        "the best trump will always win": -6.0 * card.trump * card.master,
        "so second hand keeps it": -10.3 * second * card.trump * card.master,
        "throw a singleton, to trump its suit": 3.1 * can_ruff * (card.length == 1),
        "keep a suit for the partner to trump": -5.2 * card.partner_ruffs * sense.trumps / 3,
        "use a winner before it is trumped": 2.1 * card.master * can_ruff,
    }
