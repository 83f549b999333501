"""Playing to avoid penalty cards: the cheapest card, of those that hand over no moon and no game."""

from domain.cards import Card
from domain.visibility import Knowledge
from workers.bots.normal.passing import HEAVY
from workers.bots.normal.penalty_costs import cheapest
from workers.bots.normal.penalty_endgame import better_for_the_game
from workers.bots.normal.penalty_outlook import Outlook


def choose_card(knowledge: Knowledge) -> Card:
    outlook = Outlook(knowledge)
    cards = _against_a_moon(outlook) or _clear_of_heavy_cards(outlook) or knowledge.legal.cards
    card = cheapest(outlook, cards)
    return cheapest(outlook, better) if (better := better_for_the_game(knowledge, card)) else card


def _clear_of_heavy_cards(outlook: Outlook) -> list[Card]:
    """With no moon in sight, it gives a heavy card away when it can, and ducks one that is on the table."""
    knowledge, trick = outlook.knowledge, outlook.knowledge.trick
    if not trick or outlook.may_shoot:
        return []
    penalties, best = knowledge.rules.penalties, trick[knowledge.winning_play(trick)]
    losing = [card for card in knowledge.legal.cards if not knowledge.beats(card, best)]
    heavy = [card for card in losing if penalties.get(card, 0) >= HEAVY]
    if heavy and outlook.taker is None:
        return heavy
    winning = [card for card in knowledge.legal.cards if card not in losing]
    dear = [card for card in winning if any(penalties.get(each, 0) >= HEAVY for each in (*trick, card))]
    return [card for card in knowledge.legal.cards if card not in dear] if losing else []


def _against_a_moon(outlook: Outlook) -> list[Card]:
    """When another seat is one trick from the moon, the cards that stop it, or else that put it off."""
    knowledge, recall, taker = outlook.knowledge, outlook.recall, outlook.taker
    trick, cards, penalties = knowledge.trick, knowledge.legal.cards, knowledge.rules.penalties
    if taker is None or taker == recall.seat:
        return []
    on_table, loose = outlook.on_table, outlook.total - outlook.taken - outlook.on_table
    # With one of these cards, no penalty is left for a later trick.
    final = [card for card in cards if penalties.get(card, 0) == loose]
    others = [card for card in cards if card not in final]
    if not final:
        return []
    if not trick:
        return final if loose < HEAVY and not recall.above(final[0]) else others
    place = knowledge.winning_play(trick)
    winning = [card for card in cards if knowledge.beats(card, trick[place])]
    stopping = [card for card in winning if on_table or (card in final and loose < HEAVY)]
    if taker in recall.after:
        highest = [card for card in stopping[-1:] if not (loose and recall.above(card))]
        return highest if highest and (loose or recall.above(trick[place])) else others
    if taker == (knowledge.leader + place) % knowledge.rules.players:
        return stopping or others
    return [card for card in final if card not in winning]
