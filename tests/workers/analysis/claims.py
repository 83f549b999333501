"""Reads a reason as a player would, and checks each thing that it says against the whole game.

It shares no code with the reasons. A sentence may hold nothing but these claims and the words of `ADVICE`.
"""

import re

from domain.moves import Bid
from tests.workers.analysis.truth import RANKS, Truth

PARTS = {
    "CARD": rf"(the (?:(?:{'|'.join(RANKS)})(?: of [cdhs]\w+s\b)?|\w+ bower|\w+ joker))",
    "SUIT": r"(club|diamond|heart|spade|trump)s?",
    "NUM": r"(\d+|no)",
}
ADVICE = """
a alone an and any anyway are as asks at back bags be before best better bid blind but by can cards cash
chance cheaply choice could count cover discard discarding discards do doubtful draw drive duck early extra
for force free gamble give go hand have help here high hold hope in is it its keep kept later lead leading
lesser let lets little look lose low may moon much name nil no not now of on one order other others out pass
passing pick play playing put rather reach ready rid rids risk risky rule run seen set settles shed sheds
should so some sound spare spend stop such suit take than that the them they this though three thumb to too
trick tricks trump trumping trumps try undervalues up use wastes well what which while will win with
would you your yourself
"""

# In order: the words of a claim are used up, and no later row sees them.
CLAIMS = {
    # The hand.
    "with SUIT as trumps": lambda t, suit: t.suppose(suit),
    "with the turned card": lambda t: t.seat == t.deal.dealer and t.suppose(t.deal.turned[1], t.deal.turned),
    "NUM trumps with both bowers": lambda t, n: (
        len(t.trumps) == n and [c[0] for c in t.trumps[-2:]] == ["J", "J"]
    ),
    r"hold NUM trumps?(?: up to CARD| \(CARD\))": lambda t, n, *top: (
        len(t.trumps) == n and t.trumps[-1] in top
    ),
    "hold NUM SUIT": lambda t, n, suit: len(t.of(suit)) == n,
    "no (?:side )?ace or king": lambda t: not t.side("AK"),
    "NUM (?:side )?aces?": lambda t, n: t.side("A") == n,
    "NUM (?:side )?kings?": lambda t, n: t.side("K") == n,
    "NUM side cards? under the eight": lambda t, n: t.side("234567") == n,
    "you have no SUIT": lambda t, suit: not t.of(suit),
    "(?:is )?your last SUIT": lambda t, suit: t.of(suit) == [t.card],
    "from your longest suit": lambda t: len(t.of(t.suit(t.card))) == max(len(t.of(s)) for s in "CDHS"),
    "keep your trumps?": lambda t: set(t.trumps) & set(t.legal.cards) and t.card not in t.trumps,
    "keep your lower SUIT": lambda t, suit: t.of(suit)[0] != t.card and t.suit(t.card) == suit,
    "(?:rather|harder to beat) than CARD": lambda t, card: t.ahead(card) and t.over(card, [t.card]),
    "keep a lower card": lambda t: t.of(t.suit(t.card))[0] != t.card,
    "keep CARD to lose a later trick": lambda t, card: (
        card in t.hand and t.ahead(card) and t.over(card, [t.card]) and t.over(card, t.unseen)
    ),
    "(?:keep|set up) CARD": lambda t, card: card in t.hand and card != t.card,
    # Bids and calls.
    "you are NUM points? behind": lambda t, n: (
        max(t.game.scores) - t.game.scores[t.rules.side_of[t.seat]] == n
    ),
    "scores NUM if it is made": lambda t, n: 2 * t.rules.options["nil_points"] == n,
    "the rules allow you no other (?:bid|call)": lambda t: len(t.legal.bids + t.legal.calls) == 1,
    "the rules allow no lower bid than NUM": lambda t, n: min(t.legal.bids) == n == t.move.bid,
    "the only other bid is nil": lambda t: set(t.legal.bids) == {0, t.move.bid},
    "may not bid NUM": lambda t, n: n not in t.legal.bids and n <= len(t.hand),
    "may pass NUM cards?": lambda t, n: (
        t.rules.options["nil_exchange"] == n and t.rules.options["nil_exchange_for"] == "any"
    ),
    "can hope to lose every trick": lambda t: not t.trumps or t.over(t.trumps[-1], t.unseen),
    "the other bids add up to NUM": lambda t, n: sum(filter(None, t.deal.bids)) == n,
    "bid (?:of |only )?NUM": lambda t, n: t.move == Bid(n),
    "you may not pass": lambda t: "pass" not in t.legal.calls,
    "your partner gets CARD": lambda t, card: (
        (t.deal.dealer, t.deal.turned) == (t.partner, card) and len(t.deal.calls) < 4
    ),
    "the dealer gets CARD": lambda t, card: (
        t.deal.dealer in t.opponents and t.deal.turned == card and len(t.deal.calls) < 4
    ),
    "going alone gives up your partner's help": lambda t: t.move.call.endswith("alone"),
    "a march scores 4 alone, and only 2 with your partner|a euchre would give away 2 points": lambda t: (
        t.game.created.variant == "euchre"
    ),
    # What the seats are playing for.
    "you bid nil": lambda t: t.on_nil(t.seat),
    "your partner bid nil and is winning this trick": lambda t: t.on_nil(t.partner) and t.winner == t.partner,
    "your partner bid nil and is still to play": lambda t: t.on_nil(t.partner) and t.partner in t.later,
    "your partner bid nil and has no SUIT": lambda t, suit: t.on_nil(t.partner) and t.lacks(t.partner, suit),
    "your partner bid nil": lambda t: t.on_nil(t.partner),
    "an opponent who bid nil is winning this trick": lambda t: t.winner in t.opponents and t.on_nil(t.winner),
    "an opponent who bid nil is still to play": lambda t: any(
        t.on_nil(s) for s in t.later if s in t.opponents
    ),
    "(?:your side needs|you need)(?: only)? NUM more tricks?": lambda t, n: (
        t.needs(t.seat) == n <= len(t.hand) and t.counts(t.seat)
    ),
    "(?:your side needs|you need) every trick": lambda t: t.needs(t.seat) == len(t.hand),
    "for a euchre": lambda t: not t.makers,
    "your side named trumps": lambda t: t.makers,
    "your side can still take every trick": lambda t: not t.lost,
    "one trick will stop a march": lambda t: not t.makers and t.lost == len(t.deal.tricks),
    "(?:the opponents need|an opponent needs) NUM of the last NUM tricks": lambda t, n, left: (
        n in map(t.needs, t.opponents) and left == len(t.hand)
    ),
    "any more tricks of yours are bags": lambda t: t.needs(t.seat) <= 0 or not t.counts(t.seat),
    "your top trumps will (?:make the contract|take the tricks that you need)": lambda t: (
        t.counts(t.seat)
        and 0
        < t.needs(t.seat)
        <= max(len(t.over(c, t.hand)) + 1 - len(t.over(c, t.theirs)) for c in t.trumps)
    ),
    "your contract is lost": lambda t: t.needs(t.seat) > len(t.hand),
    "which they may have to beat": lambda t: t.over(t.card, t.theirs),
    "one more trick would spoil your bid": lambda t: t.needs(t.seat) == 0,
    "this trick would spoil the bid of the player who is winning it": lambda t: t.needs(t.winner) == 0,
    "each trick scores a point": lambda t: t.rules.options["missed_scores_tricks"],
    # Penalty cards.
    "nobody else has taken a penalty card": lambda t: (
        t.rules.moon != "off" and not any(t.points[s] for s in t.opponents)
    ),
    "one player has every penalty card so far": lambda t: (
        t.rules.moon != "off" and sum(t.points) in [t.points[s] for s in t.opponents]
    ),
    "CARD takes NUM off your score": lambda t, card, n: (
        (card, n) == ("JD", 10) and card in (*t.trick, t.card) and t.rules.options["jack_of_diamonds"]
    ),
    "rids you of CARD with its NUM points": lambda t, card, n: card in t.laid and t.cost([card]) == n,
    "(?:away with its|give away) NUM points?": lambda t, n: t.cost([t.card]) == n and not t.ahead(t.card),
    "CARD(?:, which)? could catch CARD": lambda t, card, heavy: (
        card in (t.card, *t.laid) and t.over(heavy, [card]) and t.cost([heavy]) and heavy in t.unseen
    ),
    "your SUIT are all under CARD": lambda t, suit, card: (
        card in t.theirs and t.suit(card) == suit and not t.over(card, t.hand)
    ),
    "the trick has no penalty card(?: yet)?": lambda t: not t.cost((*t.trick, t.card)),
    "this trick holds NUM points? already": lambda t, n: t.cost(t.trick) == n,
    "this trick costs only NUM points?": lambda t, n: not t.later and t.cost((*t.trick, t.card)) == n,
    "takes this trick and NUM points?": lambda t, n: t.sure(t.card) and t.cost((*t.trick, t.card)) == n,
    "penalty cards are held back on the first trick": lambda t: (
        not (t.deal.tricks or t.rules.options["first_trick_points"])
    ),
    "every SUIT that is still out is higher": lambda t, suit: (
        t.of(suit, t.theirs) == t.over(t.card, t.theirs)
    ),
    "is sure to lose the lead": lambda t: any(
        0 < len(t.over(t.card, h)) == len(t.of(t.suit(t.card), h)) for h in t.deal.hands
    ),
    "is under NUM of the NUM SUIT still out": lambda t, n, out, suit: (
        (len(t.over(t.card, t.theirs)), len(t.of(suit, t.theirs))) == (n, out)
    ),
    "nobody still to play has shown out of SUIT": lambda t, suit: (
        not any(t.shown_out(s, suit) for s in t.later)
    ),
    "any lead of yours wins this trick": lambda t: all(map(t.sure, t.legal.cards)),
    # The trick.
    "is the only card that you may play": lambda t: t.legal.cards == (t.card,),
    "the SUIT that you may play are all equal": lambda t, suit: t.all_equal(suit),
    "your partner is winning this trick": lambda t: t.winner == t.partner is not None,
    "your partner is still to play": lambda t: t.partner in t.later,
    "your partner has no SUIT and may be able to trump": lambda t, suit: (
        t.lacks(t.partner, suit) and not t.shown_out(t.partner, t.deal.trump)
    ),
    "your partner has led SUIT, so return": lambda t, suit: any(
        (k.leader, t.suit(k.cards[0])) == (t.partner, suit) for k in t.deal.tricks
    ),
    "your partner's card may still be beaten": lambda t: (
        t.winner == t.partner
        and t.beatable(t.best)
        and any(s in t.opponents and not t.on_nil(s) for s in t.later)
    ),
    "before they run out of the suit": lambda t: not any(t.shown_out(s, t.suit(t.card)) for s in t.later),
    "overtakes? your partner": lambda t: t.winner == t.partner and t.ahead(t.card),
    "an opponent has no SUIT(?: and may trump it)?": lambda t, suit: any(
        t.lacks(s, suit) and not t.shown_out(s, t.deal.trump) for s in t.later if s in t.opponents
    ),
    "you are last to play": lambda t: not t.later,
    "you cannot duck under your partner": lambda t: (
        t.winner == t.partner and all(map(t.ahead, t.legal.cards))
    ),
    "you cannot duck": lambda t: all(map(t.ahead, t.legal.cards)),
    "you cannot win this trick": lambda t: not any(map(t.ahead, t.legal.cards)),
    "stay under": lambda t: not t.ahead(t.card) and t.suit(t.card) in (t.suit(t.trick[0]), t.deal.trump),
    "cannot win|duck(?= with the)|let this trick go": lambda t: not t.ahead(t.card),
    "stays under CARD|leaves CARD winning": lambda t, *best: t.best in best and not t.ahead(t.card),
    "beats CARD for now": lambda t, card: card == t.best and t.ahead(t.card) and t.later,
    "cover(?= with)|go up": lambda t: t.ahead(t.card),
    "risks winning this trick": lambda t: t.ahead(t.card) and t.beatable(t.card),
    "no opponent can beat|(?:takes?|win) this trick|to win a trick|to have the lead": lambda t: t.sure(
        t.card
    ),
    "nobody else has a higher SUIT": lambda t, suit: t.suit(t.card) == suit and not t.over(t.card, t.theirs),
    "only a trump can beat it": lambda t: t.ahead(t.card) and not t.over(t.card, t.theirs),
    "whatever you play may still be beaten": lambda t: all(
        t.beatable(c) for c in t.legal.cards if t.ahead(c)
    ),
    "may (?:still )?be beaten|that it is beaten": lambda t: t.ahead(t.card) and t.beatable(t.card),
    "you have no sure winner to lead": lambda t: all(map(t.beatable, t.legal.cards)),
    "drive out CARD": lambda t, card: (
        t.over(t.card, [card]) and set(t.over(t.card, t.theirs)) <= {card} and card in t.unseen
    ),
    "overtrump": lambda t: {t.suit(t.best), t.suit(t.card)} == {t.deal.trump} and t.ahead(t.card),
    "trump(?= with)|draw (?:them|the others)": lambda t: t.card in t.trumps and (t.ahead(t.card) or t.trick),
    "ready to trump": lambda t: t.trumps and t.card not in t.trumps,
    "play low with": lambda t: (
        t.card == next(c for c in t.of(t.suit(t.card), t.legal.cards) if t.ahead(c) == t.ahead(t.card))
    ),
    "throw": lambda t: t.suit(t.card) not in (t.suit(t.trick[0]), t.deal.trump),
    "empty another suit|empties the suit": lambda t: t.of(t.suit(t.card)) == [t.card],
    "is higher than you need": lambda t: t.of(t.suit(t.card))[0] != t.card,
    # Passes and discards.
    "empties your SUIT(?:, SUIT)?(?:, SUIT)?(?: and SUIT)?": lambda t, *suits: all(
        t.of(s) and not t.leaves(s) for s in suits if s
    ),
    "shortens your SUIT to NUM": lambda t, suit, n: len(t.of(suit)) > t.leaves(suit) == n,
    "sheds NUM high cards": lambda t, n: sum(not t.is_low(card) for card in t.laid) >= n,
    "gives up only low cards|pass back low cards": lambda t: all(map(t.is_low, t.laid)),
    "which is not a trump": lambda t: not t.of(t.deal.trump, t.laid),
    "you can trump that suit": lambda t: set(t.trumps) - set(t.laid),
    # Any other card that is named is the move's own.
    "CARD": lambda t, card: card in (t.card, *t.laid),
}
_PATTERNS = {
    claim: re.compile(re.sub("CARD|SUIT|NUM", lambda part: PARTS[part[0]], claim)) for claim in CLAIMS
}


def faults(game, seat, move, sentence, heard):
    """What in one sentence is false or has no check. Each claim that it makes is added to `heard`."""
    truth, rest, found = Truth(game, seat, move), sentence.lower(), []
    for claim, pattern in _PATTERNS.items():
        for match in pattern.finditer(rest):
            heard.add(claim)
            if not CLAIMS[claim](truth, *map(truth.read, match.groups())):
                found.append(match[0])
        rest = pattern.sub("#", rest)
    return found + [word for word in re.findall(r"[\w']+", rest) if word not in ADVICE.split()]
