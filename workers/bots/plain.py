"""A plain but sound player of any trick-taking game. It asks only what every `Rules` can answer."""

import random

from domain.cards import Card
from domain.moves import Move, Play
from domain.visibility import Knowledge
from workers.bots.general.outlook import Outlook
from workers.bots.general.stakes import Stakes
from workers.bots.general.tactics import tactics_for
from workers.bots.general.unseen import Unseen


def choose(knowledge: Knowledge) -> Move:
    # The rules answer only about a whole deal, and for these questions any hidden hands will do.
    unseen, outlook = Unseen(knowledge), Outlook(knowledge)
    deal = unseen.deal(random.Random(0).sample(unseen.cards, len(unseen.cards)))
    if knowledge.legal.type == "play":
        return Play(card_for(knowledge, outlook.stakes(deal, knowledge.seat)))
    return outlook.ranked(deal, knowledge.legal)[0]


def card_for(knowledge: Knowledge, stakes: Stakes) -> Card:
    rules, trick, cards = knowledge.rules, knowledge.trick, knowledge.legal.cards
    tactics, side = tactics_for(rules), rules.side_of[knowledge.seat]
    wants = stakes.wants[sum(rules.side_of[each.winner] == side for each in knowledge.tricks)]
    live = {*Unseen(knowledge).cards, *knowledge.hand}
    if not trick:
        return tactics.lead(cards, live, wants)
    place, last = knowledge.winning_play(trick), knowledge.trick_seats[-1] == knowledge.seat
    if not wants:
        return tactics.duck(cards, trick[place], last)
    ours = rules.side_of[knowledge.trick_seats[place]] == side
    return tactics.take(cards, live, trick[0], trick[place], ours, last)
