"""What a person would expect, where the search sees little or no difference."""

from domain.moves import NIL, Move, Play
from workers.bots.families import family_of
from workers.bots.searchable import Searchable


def departures(position: Searchable, leanings: dict[Move, float]) -> dict[Move, float]:
    """The points that each move but the likeliest must gain."""
    gain, usual = family_of(position.knowledge.rules).clear_gain, max(leanings.values())
    return {move: gain for move, leaning in leanings.items() if leaning < usual}


def natural(position: Searchable, move: Move) -> Move:
    """Of equal cards the highest shows a partner that a trick is safe, but under a winner it looks wasted."""
    known = position.knowledge
    rules, trick = known.rules, known.trick
    if isinstance(move, Play) and trick and not rules.lowest_wins:
        wins = known.winning_play((*trick, move.card)) == len(trick)
        ruffs = rules.suit_of[move.card] != rules.suit_of[trick[0]]
        last = known.trick_seats[-1] == known.seat
        if known.bids[known.seat] != NIL and (not wins or ruffs or last):
            return Play(next(run[0] for run in position.equivalents() if move.card in run))
    return move
