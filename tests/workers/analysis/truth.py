"""A position with every hand open, to check what is said about it."""

from domain.turns import legal

_NAMES = "two three four five six seven eight nine ten jack queen king ace"
RANKS = dict(zip(_NAMES.split(), "23456789TJQKA", strict=True))
SUITS = {"club": "C", "diamond": "D", "heart": "H", "spade": "S"}


class Truth:
    def __init__(self, game, seat, move):
        self.game, self.deal, self.rules, self.seat, self.move = game, game.deal, game.deal_rules, seat, move
        deal, side_of = self.deal, self.rules.side_of
        self.hand, self.legal, self.trick = deal.hands[seat], legal(game, seat), deal.trick
        self.card, self.laid = getattr(move, "card", None), getattr(move, "cards", ())
        self.order = deal.seats_from(deal.leader)
        self.later = self.order[len(self.trick) + 1 :]
        self.opponents = [s for s in self.order if side_of[s] != side_of[seat]]
        self.partner = next((s for s in self.order if s != seat and s not in self.opponents), None)
        self.theirs = [card for s in self.order if s != seat for card in deal.hands[s]]
        played = [card for trick in deal.tricks for card in trick.cards] + [*self.trick]
        self.unseen = [card for card in self.rules.pack if card not in (*played, *self.hand)]
        self.won = [sum(trick.winner == s for trick in deal.tricks) for s in range(len(side_of))]
        self.points = [
            sum(self.cost(t.cards) for t in deal.tricks if t.winner == s) for s in range(len(side_of))
        ]
        self.best = self.trick[self.place(self.trick)] if self.trick else None
        self.winner = self.order[self.place(self.trick)] if self.trick else None

    def read(self, words):
        if words is None or words.isdigit() or words == "no":
            return words and (0 if words == "no" else int(words))
        trump, (_the, *name) = self.rules.trump, words.split()
        if not name:
            return SUITS.get(words, trump)
        if name[-1] == "bower":
            return "J" + (trump if name[0] == "right" else dict(zip("CSDH", "SCHD", strict=True))[trump])
        if name[-1] == "joker":
            return name[0][0].upper() + "J"
        return RANKS[name[0]] + (SUITS[name[-1][:-1]] if name[1:] else trump)

    def suppose(self, suit, *taken):
        self.rules, self.hand = self.rules.under(suit), (*self.hand, *taken)
        return True

    def suit(self, card):
        return self.rules.suit_of[card]

    def of(self, suit, cards=None):
        return sorted(
            (c for c in (self.hand if cards is None else cards) if self.suit(c) == suit),
            key=self.rules.rank_of.get,
        )

    @property
    def trumps(self):
        return self.of(self.rules.trump)

    def side(self, ranks):
        return sum(card[0] in ranks for card in self.hand if card not in self.trumps)

    def cost(self, cards):
        return sum(self.rules.penalties.get(card, 0) for card in cards)

    def place(self, trick):
        return self.rules.winning_play(trick, self.deal.trump)

    def ahead(self, card):
        return self.place((*self.trick, card)) == len(self.trick)

    def over(self, card, cards):
        return [
            c for c in self.of(self.suit(card), cards) if self.rules.rank_of[c] > self.rules.rank_of[card]
        ]

    def beaten_by(self, card, cards):
        return any(self.rules.beats(other, card, self.deal.trump) for other in cards)

    def sure(self, card):
        hands = (self.deal.hands[s] for s in self.later if s in self.opponents)
        return self.ahead(card) and not any(self.beaten_by(card, hand) for hand in hands)

    def beatable(self, card):
        return bool(self.later) and self.beaten_by(card, self.unseen)

    def lacks(self, seat, suit):
        return not self.of(suit, self.deal.hands[seat])

    def shown_out(self, seat, suit):
        tricks = (t for t in self.deal.tricks if self.suit(t.cards[0]) == suit)
        return any(self.suit(t.cards[t.seats.index(seat)]) != suit for t in tricks)

    def on_nil(self, seat):
        return self.rules.bid_name(0) == "nil" and self.deal.bids[seat] == 0 and not self.won[seat]

    def counts(self, seat):
        options = self.rules.options
        return self.deal.bids[seat] != 0 or options.get("nil_tricks_help", True)

    def needs(self, seat):
        seats = [s for s in self.order if self.rules.side_of[s] == self.rules.side_of[seat]]
        wanted = 3 if self.deal.chosen else sum(self.deal.bids[s] for s in seats)
        return wanted - sum(self.won[s] for s in seats if self.counts(s))

    @property
    def makers(self):
        return self.deal.maker not in self.opponents

    @property
    def lost(self):
        return sum(self.won[s] for s in self.opponents)

    def all_equal(self, suit):
        cards, others = self.legal.cards, [*self.theirs, *self.trick[self.place(self.trick) :][:1]]
        kinds = {(self.suit(c), len(self.over(c, others)), self.cost([c])) for c in cards}
        return len(kinds) == 1 and self.suit(cards[0]) == suit

    def is_low(self, card):
        return 2 * len(self.over(card, self.unseen)) >= len(self.of(self.suit(card), self.unseen))

    def leaves(self, suit):
        return len(set(self.of(suit)) - set(self.laid))
