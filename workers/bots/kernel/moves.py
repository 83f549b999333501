"""What is legal, and what a move does."""

from workers.bots.kernel.compiling import inlined, inner
from workers.bots.kernel.instructions import count
from workers.bots.kernel.layout import BLIND_NIL, MIRROR, PLAYING, SUICIDE, TRADING, UNBID, WHIZ, Record


@inlined
def legal_cards(rules: Record, deal: Record, hand: int) -> int:
    allowed: int
    if deal.played:
        allowed = hand & rules.suits[deal.led]
        if not rules.first_trick_points and deal.left == rules.hand_size and not allowed:
            allowed = hand & ~rules.penalties
    elif rules.opening and deal.left == rules.hand_size:
        allowed = hand & rules.opening
    else:
        allowed = hand & ~rules.guarded if rules.must_break and not deal.broken else hand
    return allowed if allowed else hand


@inlined
def distinct(rules: Record, deal: Record, cards: int) -> int:
    """Of each run of these cards that no card in play divides, only the highest."""
    gaps = ~(deal.live | (deal.played > 0) << deal.best | rules.tops)
    # Adding carries each card's bit across the gap below it, to the next card that matters.
    repeats: int = ((cards << 1) + gaps) & ~rules.tops
    return cards & ~repeats


@inlined
def winners(rules: Record, deal: Record) -> int:
    """The cards that would take the trick as it stands."""
    suit, higher = rules.suits[rules.suit_of[deal.best]], (1 << deal.best) - 1
    cards: int = suit & higher | rules.trumps & ~suit if deal.played else rules.pack
    return cards


@inlined
def play(rules: Record, deal: Record, card: int) -> None:
    seat, bit, suit, points = deal.turn, 1 << card, rules.suit_of[card], rules.points[card]
    wins = winners(rules, deal) & bit
    deal.best = card if wins else deal.best
    deal.winner = seat if wins else deal.winner
    deal.led = deal.led if deal.played else suit
    deal.voids[deal.led] |= (suit != deal.led) << seat
    deal.hands[seat] &= ~bit
    deal.shown[seat] |= bit
    deal.live &= ~bit
    deal.broken |= bit & rules.breaking
    deal.penalty += max(points, 0)
    deal.bonus += min(points, 0)
    deal.played += 1
    deal.turn = seat + 1 if seat + 1 < rules.players else 0
    if deal.played == rules.players:
        deal.turn = deal.winner
        deal.tricks[deal.winner] += 1
        deal.penalties[deal.winner] += deal.penalty
        deal.bonuses[deal.winner] += deal.bonus
        deal.played = deal.penalty = deal.bonus = 0
        deal.left -= 1


@inlined
def partners_bid(rules: Record, deal: Record) -> int:
    return deal.bids[deal.turn ^ 2] if rules.partners else UNBID


@inner
def legal_bids(rules: Record, deal: Record, hand: int) -> int:
    """A set of bids, as bits."""
    if rules.bidding in (WHIZ, MIRROR):
        return int(1 << count(hand & rules.trumps) | (rules.bidding == WHIZ))
    if rules.hook and (deal.turn + 1) % rules.players == deal.opener:
        spare = rules.hand_size + 0
        for seat in range(rules.players):
            spare -= max(deal.bids[seat], 0)
        return int((2 << rules.hand_size) - 1 - (1 << spare if spare >= 0 else 0))
    partners, lowest = partners_bid(rules, deal), 0
    if partners != UNBID:
        if rules.bidding == SUICIDE and partners:
            return 1
        lowest = 1 if rules.bidding == SUICIDE else max(0, rules.min_team_bid - partners)
    return int((2 << rules.hand_size) - (1 << lowest))


@inner
def bid(rules: Record, deal: Record, tricks: int) -> None:
    deal.blind |= (tricks == BLIND_NIL) << deal.turn
    deal.bids[deal.turn] = max(tricks, 0)
    exchanges = tricks == BLIND_NIL or not (tricks or rules.only_blind_exchange)
    if rules.pass_count and exchanges and not deal.returning >> deal.turn & 1:
        deal.shedding |= 1 << deal.turn
        deal.returning |= 1 << (deal.turn ^ 2)
    deal.turn = (deal.turn + 1) % rules.players
    if deal.turn == deal.opener:
        deal.phase = TRADING if deal.returning else PLAYING


@inner
def exchange(rules: Record, deal: Record, passes: Record) -> None:
    """Hand over the cards that each seat passes, and begin the play."""
    deal.phase, deal.turn = PLAYING, deal.opener
    for seat in range(rules.players):
        giver = (seat + rules.players - deal.pass_offset) % rules.players
        deal.hands[seat] = deal.hands[seat] & ~passes[seat] | passes[giver]
        if deal.hands[seat] & rules.opening:
            deal.turn = seat
