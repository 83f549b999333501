"""What a bot is given: no more than an attentive player in its seat would know."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.cards import Card, Hand
from domain.deal import Called, Trick, clockwise
from domain.events import DealScored, TrumpChosen
from domain.moves import Legal
from domain.state import Game
from domain.turns import legal
from domain.variants.rules import Rules
from domain.visibility.own_cards import own_cards


@dataclass(frozen=True)
class Knowledge:
    rules: Rules
    """Under the deal's trumps."""
    seat: int
    legal: Legal
    hand: Hand
    """Empty while a blind choice is ahead."""
    passed: Hand
    received: Hand
    pass_offset: int
    deal: int
    dealer: int
    hand_size: int
    trump: str | None
    turned: Card | None
    bids: tuple[int | None, ...]
    blind: tuple[int, ...]
    tricks: tuple[Trick, ...]
    trick: tuple[Card, ...]
    leader: int
    """Who led, or is to lead, the present trick. It means nothing before the play."""
    broken: bool
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    for_lead: bool = False
    """On a challenge's board, what counts is the side's lead in points, and not who wins the game."""
    calls: tuple[Called, ...] = ()
    chosen: TrumpChosen | None = None
    discarded: Hand = ()
    discards: tuple[int, ...] = ()
    """How many cards each seat discarded, once all have. Who is quickest to choose must not sway a bot."""
    exchanged: tuple[tuple[int, ...], ...] = ()
    """Who passed in each round whose cards have been picked up."""
    pass_rounds: tuple[tuple[int, ...], ...] = ()
    """Who passes in the present round, and in each that is to come."""
    previous: DealScored | None = None

    @property
    def trick_seats(self) -> tuple[int, ...]:
        """All who play to the present trick, in turn."""
        return clockwise(self.leader, self.rules.players, self.chosen.sitting_out if self.chosen else ())

    @property
    def taken_by(self) -> int | None:
        """The seat that has taken the turned card into its hand."""
        return self.chosen.taken_by if self.chosen else None

    @property
    def turned_seat(self) -> int | None:
        """The seat that was dealt the turned card or has taken it, if any."""
        if self.taken_by is not None:
            return self.taken_by
        return self.rules.plan(self.deal).holder_of_turned(self.dealer, self.rules.players)

    def beats(self, card: Card, best: Card) -> bool:
        return self.rules.beats(card, best, self.trump)

    def winning_play(self, trick: Sequence[Card]) -> int:
        return self.rules.winning_play(trick, self.trump)


def knowledge(game: Game, seat: int) -> Knowledge:
    """What a seat that is to move knows."""
    deal, choice = game.deal, legal(game, seat)
    if deal is None or choice is None:
        raise ValueError(f"Seat {seat} is not to move.")
    hand, passed, received, discarded = own_cards(deal, seat)
    return Knowledge(
        rules=game.deal_rules,
        seat=seat,
        legal=choice,
        hand=hand,
        passed=passed,
        received=received,
        pass_offset=deal.pass_offset,
        deal=deal.number,
        dealer=deal.dealer,
        hand_size=deal.hand_size,
        trump=deal.trump,
        turned=deal.turned,
        bids=deal.bids,
        blind=deal.blind,
        tricks=deal.tricks,
        trick=deal.trick,
        leader=deal.leader if deal.phase == "playing" else (deal.dealer + 1) % len(game.seats),
        broken=deal.broken,
        scores=game.scores,
        bags=game.bags,
        for_lead=game.created.all_deals or game.created.challenge_id is not None,
        calls=deal.calls,
        chosen=deal.chosen,
        discarded=discarded,
        discards=() if deal.phase == "discarding" else tuple(map(len, deal.discarded)),
        exchanged=deal.exchanged,
        pass_rounds=deal.pass_rounds,
        previous=deal.previous,
    )
