"""The Hearts family near the end of a game: a player who is losing keeps it going."""

from collections.abc import Sequence
from typing import cast

from domain.cards import Card
from domain.deal import Trick
from domain.variants.hearts_family import HeartsRules
from domain.visibility import Knowledge
from workers.bots.normal.prospects import chance_of_winning


def better_for_the_game(knowledge: Knowledge, usual: Card) -> list[Card]:
    """If the `usual` card would settle the game against this seat, the cards that give it a better chance."""
    if knowledge.for_lead or not knowledge.trick:
        return []
    after = _with_card(knowledge, usual)
    settled_already = knowledge.rules.winners(_scores(knowledge, knowledge.tricks), knowledge.deal)
    if not _loses(knowledge, after) or (settled_already and _loose(knowledge, after)):
        return []
    ways = {card: _with_card(knowledge, card) for card in knowledge.legal.cards}
    return [
        card
        for card, tricks in ways.items()
        if not _loses(knowledge, tricks) and _chance(knowledge, tricks) > _chance(knowledge, after)
    ]


def moon_would_lose(knowledge: Knowledge) -> bool:
    """Whether to shoot the moon would end, with another seat ahead, a game that could go on."""
    moon = [Trick(knowledge.seat, tuple(knowledge.rules.penalties), knowledge.seat)]
    return not knowledge.for_lead and knowledge.deal < knowledge.rules.deals and _loses(knowledge, moon)


def _with_card(knowledge: Knowledge, card: Card) -> list[Trick]:
    """The deal's tricks, if nobody after this card changes who takes the present one."""
    rules, cards = knowledge.rules, (*knowledge.trick, card)
    winner = (knowledge.leader + knowledge.winning_play(cards)) % rules.players
    return [*knowledge.tricks, Trick(knowledge.leader, cards, winner)]


def _scores(knowledge: Knowledge, tricks: Sequence[Trick]) -> Sequence[int]:
    rules, before = knowledge.rules, knowledge.scores
    return rules.totals(cast(HeartsRules, rules).lines_for(tricks, before, knowledge.deal), before)


def _loses(knowledge: Knowledge, tricks: Sequence[Trick]) -> bool:
    winners = knowledge.rules.winners(_scores(knowledge, tricks), knowledge.deal)
    return bool(winners) and knowledge.seat not in winners


def _loose(knowledge: Knowledge, tricks: Sequence[Trick]) -> int:
    """The penalty points that are still to be taken."""
    return sum(knowledge.rules.penalties.values()) - sum(knowledge.rules.penalties_taken(tricks))


def _chance(knowledge: Knowledge, tricks: Sequence[Trick]) -> float:
    total = sum(knowledge.rules.penalties.values())
    spread, pace = 0.45 * total, 1.3 * total / knowledge.rules.players
    unplayed = (_loose(knowledge, tricks) / total) ** 2
    return chance_of_winning(knowledge, _scores(knowledge, tricks), spread, pace, unplayed)
