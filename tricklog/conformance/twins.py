"""A twin of a deal: the same public moves, with other cards wherever one viewer cannot see them.

The twin is played through the rules, so it is a deal that could have been played. What the viewer has been
shown is worked out from the events alone, and not by the code that is being checked.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from domain import events as ev
from domain.cards import Card, Hand
from domain.consequences import consequence, deal_of
from domain.evolve import evolve
from domain.frozen import replace
from domain.logs.moves import moves_in
from domain.moves import Discard, Pass
from domain.refusals import Refusal
from domain.state import Game
from domain.turns import make_move

Frame = tuple[ev.Recorded, Game]
"""An event, and the game just after it."""
Swap = Mapping[Card, Card]

_PAIRS_TRIED = 16


def hidden_places(frames: Sequence[Frame], viewer: int | None) -> dict[Card, object]:
    """For each card that the viewer has not been shown in these frames of one deal, where it has been."""
    places: dict[Card, object] = dict.fromkeys(frames[0][1].rules.pack)
    known: set[Card | None] = set()
    for recorded, _ in frames:
        match event := recorded.event:
            case ev.DealStarted():
                places |= {card: seat for seat, hand in enumerate(event.hands) for card in hand}
                known |= {
                    event.turned,
                    *(() if viewer is None or viewer in event.unseen else event.hands[viewer]),
                }
            case ev.HandSeen() if event.seat == viewer:
                known.update(event.hand)
            case ev.CardsPassed() | ev.CardsDiscarded():
                places |= {card: (places[card], recorded.seq) for card in event.cards}
            case ev.PassesExchanged() if viewer is not None:
                known.update(event.received[viewer])
            case ev.CardPlayed():
                known.add(event.card)
    return {card: place for card, place in places.items() if card not in known}


def twin_of(before: Game, frames: Sequence[Frame], viewer: int | None, rng: Random) -> list[Frame] | None:
    """A twin of the `frames` of a deal that was dealt to the game `before`. None if none was found.

    It stops short if the viewer's own move is refused, which nothing hidden from them should bring about.
    """
    places = hidden_places(frames, viewer)
    for swap in _shuffles(list(places), frames[-1][1], rng):
        moves_a_card = any(places[card] != places[other] for card, other in swap.items())
        if moves_a_card and (twin := _replayed(before, frames, swap, viewer)):
            return twin
    # The play may bound the ranks that a seat holds, as where it must win if it can. Then few swaps fit.
    pairs = [(a, b) for a, b in combinations(places, 2) if places[a] != places[b]]
    twin, swap = None, {}
    for a, b in rng.sample(pairs, min(len(pairs), _PAIRS_TRIED)):
        bolder = {**swap, a: b, b: a}
        if len(bolder) == len(swap) + 2 and (found := _replayed(before, frames, bolder, viewer)):
            twin, swap = found, bolder
    return twin


def _shuffles(hidden: list[Card], game: Game, rng: Random) -> Iterator[Swap]:
    """Of all the hidden cards, and then within their suits, since a seat may have shown that it lacks one."""
    yield dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    suit_of = game.deal_rules.suit_of
    mixed = rng.sample(hidden, len(hidden))
    yield dict(
        zip(sorted(hidden, key=suit_of.__getitem__), sorted(mixed, key=suit_of.__getitem__), strict=True)
    )


def _replayed(before: Game, frames: Sequence[Frame], swap: Swap, viewer: int | None) -> list[Frame] | None:
    def swapped(cards: Hand) -> Hand:
        return tuple(swap.get(card, card) for card in cards)

    dealt, twin = frames[0][0].event, list[Frame]()
    assert isinstance(dealt, ev.DealStarted)
    moves = (command for _, command in moves_in(recorded for recorded, _ in frames))
    game = replace(before, created=replace(before.created, seed="the seed of other deals to come"))
    event: ev.Event | None = deal_of(game, tuple(map(swapped, dealt.hands)), dealt.dealer, dealt.turned)
    for recorded, real in frames:
        if event is None:
            command = next(moves, None)
            if command is None:
                return twin
            if isinstance(move := command.move, Pass | Discard):
                command = replace(command, move=type(move)(swapped(move.cards)))
            try:
                event = make_move(game, command)[-1]
            except Refusal:
                return twin if command.seat == viewer else None
        game = evolve(game, event, recorded.at)
        if _is_told_by_the_rules(real, game):
            return None
        twin.append((replace(recorded, event=event), game))
        event = consequence(game)
    return twin


def _is_told_by_the_rules(real: Game, twin: Game) -> bool:
    """A hand may decide who goes first, as 2C does in Hearts, or have the deal thrown in. All see that."""
    assert real.deal and twin.deal
    if real.to_move == twin.to_move:
        return False
    firsts = {
        game.deal_rules.first_seat(game.deal.hands, game.deal.dealer) for game in (real, twin) if game.deal
    }
    return len(firsts) > 1 or real.deal.phase == twin.deal.phase == "playing"
