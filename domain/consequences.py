"""The events that follow by themselves: a trick is won, a deal is scored, the next is dealt."""

from collections.abc import Sequence

from domain import events as ev
from domain import phases
from domain.cards import Card, Hands
from domain.deal import Deal
from domain.dealing.shuffle import cut_for_dealer, deal_from_seed
from domain.state import Game
from domain.variants.rules import Rules


def consequence(game: Game) -> ev.Event | None:
    """The event that must come next, or None if the game waits for someone or has ended."""
    deal = game.deal
    if game.status == "waiting":
        return None if any(seat.kind == "open" for seat in game.seats) else ev.GameStarted()
    if game.status != "playing":
        return None
    if deal is None:
        return _next_deal(game)
    if deal.phase is None:
        goes_on = game.created.all_deals and deal.number < game.rules.deals
        winners = () if goes_on else game.rules.winners(game.scores, deal.number)
        return ev.GameFinished(winners, game.scores, game.publishable_seed) if winners else _next_deal(game)
    if deal.to_move:
        return None
    return phases.follows(game.rules, deal) or scored(game.deal_rules, deal, game.scores, game.bags)


def next_dealer(game: Game) -> int | None:
    """None if neither the set-up nor a seed says who deals first."""
    created, players = game.created, len(game.seats)
    if game.deal:
        return (game.deal.dealer + 1) % players
    if created.dealer is None and created.seed is not None:
        return cut_for_dealer(game.rules.pack, created.seed, players)
    return created.dealer


def next_number(game: Game) -> int:
    return game.deal.number + 1 if game.deal else 1


def deal_of(game: Game, hands: Hands, dealer: int, turned: Card | None = None) -> ev.DealStarted:
    """The game's next deal, with these cards."""
    rules, number = game.rules, next_number(game)
    hands = tuple(map(rules.under(rules.trump_for(number, turned)).sort, hands))
    unseen = rules.blind_seats(game.scores)
    return ev.DealStarted(number, dealer, hands, rules.plan(number).pass_offset, unseen, turned)


def _next_deal(game: Game) -> ev.DealStarted | None:
    created, dealer = game.created, next_dealer(game)
    if dealer is None:
        return None
    if created.presets:
        turns = game.rules.plan(next_number(game)).turned_at is not None
        return deal_of(game, created.presets[0], dealer, created.preset_turned[0] if turns else None)
    if created.seed is None:
        return None
    hands, turned = deal_from_seed(game.rules, created.seed, next_number(game), dealer)
    return deal_of(game, hands, dealer, turned)


def scored(rules: Rules, deal: Deal, scores: Sequence[int], bags: Sequence[int]) -> ev.DealScored:
    """For a deal that is played out. One that was thrown in scores nothing."""
    settled = rules.settle(deal, scores, bags) if deal.tricks else ([], tuple(bags))
    if type(settled) is not tuple:
        raise TypeError("score and settle return two things: the lines, and (), which is for bags.")
    lines, bags_after = settled
    return ev.DealScored(
        deal=deal.number,
        bids=deal.final_bids,
        tricks=rules.tricks_taken(deal.tricks),
        points=rules.totals(lines, (0,) * rules.sides),
        scores=rules.totals(lines, scores),
        bags=bags_after,
        lines=tuple(line for line in lines if line.points),
    )
