"""A table's rules for one deal, in the form that the kernel reads."""

from collections.abc import Iterable
from functools import lru_cache

from domain.cards import SUITS, Card, Hand
from domain.variants.guarded import GuardedRules
from domain.variants.hearts_family import HeartsRules
from domain.variants.oh_hell import OhHellRules
from domain.variants.rules import Rules
from domain.variants.spades import SpadesRules
from domain.variants.whist import WhistRules
from workers.bots.kernel import layout
from workers.bots.normal.passing import HEAVY

_BIDDING = {"free": layout.FREE, "whiz": layout.WHIZ, "mirror": layout.MIRROR, "suicide": layout.SUICIDE}
_MOONS = {
    "off": layout.MOON_OFF,
    "subtract": layout.MOON_SUBTRACT,
    "add": layout.MOON_ADD,
    "best": layout.MOON_BEST,
}


class Tables:
    def __init__(self, rules: Rules, hand_size: int, trump: str | None) -> None:
        self.pack = rules.pack[::-1]
        self.bit = {card: bit for bit, card in enumerate(self.pack)}
        self.record = record = layout.new(layout.RULES)
        self._copy(rules, "players", "sides", "target", "pass_count")
        record["hand_size"], record["first_trick_points"] = hand_size, True
        record["side_of"][: rules.players] = rules.side_of
        self.suits = {suit: self.mask(c for c in self.pack if rules.suit_of[c] == suit) for suit in SUITS}
        record["suits"] = list(self.suits.values())
        record["pack"] = self.mask(self.pack)
        record["trumps"] = self.suits[trump] if trump else 0
        record["breaking"] = self.mask(filter(rules.breaks, self.pack))
        if isinstance(rules, GuardedRules):
            record["guarded"], record["must_break"] = self.suits[rules.guarded_suit], rules.must_break
        record["unpassable"] = self.mask(rules.unpassable)
        record["high"] = self.mask(card for card in self.pack if rules.rank_of[card] >= 9)
        record["low"] = self.mask(card for card in self.pack if rules.rank_of[card] <= 3)

        self.points = dict(rules.penalties)
        if isinstance(rules, SpadesRules):
            self._read_stakes(rules)
        elif isinstance(rules, HeartsRules):
            self._read_penalties(rules)
        elif isinstance(rules, OhHellRules):
            self._copy(rules, "hook", "exact_bonus", "missed_scores_tricks")
            self._score_by(layout.EXACT_BIDS, 1.5 + 0.6 * rules.exact_bonus, 2 + 0.6 * rules.exact_bonus)
        elif isinstance(rules, WhistRules):
            self._score_by(layout.ODD_TRICKS, spread=3, pace=1.3)
        else:
            raise TypeError(f"The kernel cannot score a game of {type(rules).__name__}.")
        kinds = [(SUITS.index(rules.suit_of[card]), self.points.get(card, 0)) for card in self.pack]
        record["suit_of"][: len(kinds)], record["points"][: len(kinds)] = zip(*kinds, strict=True)
        record["tops"] = sum(1 << bit for bit, kind in enumerate(kinds) if not bit or kind != kinds[bit - 1])

    def _copy(self, source: object, *names: str) -> None:
        for name in names:
            self.record[name] = getattr(source, name)

    def _score_by(self, scoring: int, spread: float, pace: float) -> None:
        self.record["scoring"], self.record["spread"], self.record["pace"] = scoring, spread, pace

    def _read_stakes(self, rules: SpadesRules) -> None:
        self._score_by(layout.CONTRACTS, spread=90, pace=60)
        self._copy(rules.stakes, *vars(rules.stakes))
        self._copy(rules, "partners", "min_team_bid", "floor", "only_blind_exchange")
        self.record["bidding"] = _BIDDING[rules.bidding]

    def _read_penalties(self, rules: HeartsRules) -> None:
        self.points |= rules.bonuses
        self.record["penalties"] = self.mask(rules.penalties)
        self.record["bonuses"] = self.mask(rules.bonuses)
        self.record["heavy"] = self.mask(card for card, points in rules.penalties.items() if points >= HEAVY)
        self.record["opening"] = self.mask([rules.opening_card] if rules.opening_card else [])
        self.record["total"] = total = sum(rules.penalties.values())
        self._score_by(layout.PENALTIES, 0.45 * total, 1.3 * total / rules.players)
        self._copy(rules, "first_trick_points", "exact_target")
        self.record["moon"] = _MOONS[rules.moon]

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.bit[card] for card in cards)

    def cards(self, mask: int) -> Hand:
        """In the order of a sorted hand."""
        return tuple(card for card in reversed(self.pack) if mask >> self.bit[card] & 1)


@lru_cache(maxsize=256)
def tables_for(rules: Rules, hand_size: int, trump: str | None) -> Tables:
    return Tables(rules, hand_size, trump)
