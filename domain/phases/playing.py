"""The play of the tricks, which ends every deal."""

from domain import events as ev
from domain.deal import Deal, Trick
from domain.frozen import put, replace
from domain.moves import Legal, Move, Play
from domain.phases.phase import Phase
from domain.refusals import IllegalMove
from domain.terms import MovedBy
from domain.variants.rules import Limit, Rules


class Playing(Phase):
    move_type = "play"

    def begin(self, rules: Rules, deal: Deal) -> Deal:
        if rules.is_thrown_in(deal):
            return deal
        leader = deal.seats_from(rules.first_leader(deal))[0]
        return replace(deal, leader=leader, to_move=(leader,))

    def legal(self, rules: Rules, deal: Deal, seat: int) -> Legal:
        limit = _limit(rules, deal, seat)
        return Legal("play", cards=tuple(limit.cards) if limit else deal.hands[seat], count=1)

    def event(self, rules: Rules, deal: Deal, seat: int, move: Move, by: MovedBy) -> ev.PhaseEvent:
        assert isinstance(move, Play)
        if move.card not in deal.hands[seat]:
            raise IllegalMove("card_not_in_hand", f"{move.card} is not in your hand.")
        if (limit := _limit(rules, deal, seat)) and move.card not in limit.cards:
            raise IllegalMove(limit.rule, limit.why)
        return ev.CardPlayed(seat, move.card, by)

    def after(self, rules: Rules, deal: Deal, event: ev.PhaseEvent) -> Deal:
        if isinstance(event, ev.TrickWon):
            tricks = (*deal.tricks, Trick(deal.leader, deal.trick, event.seat, deal.sitting_out))
            to_move = (event.seat,) if deal.hands[event.seat] else ()
            return replace(deal, leader=event.seat, to_move=to_move, trick=(), tricks=tricks)
        assert isinstance(event, ev.CardPlayed)
        hand, trick = deal.hands[event.seat], (*deal.trick, event.card)
        index = hand.index(event.card)
        return replace(
            deal,
            to_move=deal.seats_from(deal.leader)[len(trick) : len(trick) + 1],
            hands=put(deal.hands, event.seat, hand[:index] + hand[index + 1 :]),
            trick=trick,
            broken=deal.broken or rules.breaks(event.card),
        )

    def follows(self, rules: Rules, deal: Deal) -> ev.PhaseEvent | None:
        if not deal.trick:
            return None
        winner = deal.seats_from(deal.leader)[rules.winning_play(deal.trick, deal.trump)]
        return ev.TrickWon(winner, len(deal.tricks) + 1)


def _limit(rules: Rules, deal: Deal, seat: int) -> Limit | None:
    return rules.limit(deal.hands[seat], deal.trick, not deal.tricks, deal.broken)
