"""A seat that is to move has a choice, `legal` is exactly what is accepted, and a bot can choose."""

import traceback
from random import Random

from domain.cards import BIG_JOKER, LITTLE_JOKER, STANDARD_PACK, SUIT_NAMES, Hand
from domain.commands import MakeMove
from domain.logs.moves import in_words
from domain.moves import Bid, Blind, Call, Discard, Legal, Move, Pass, Play
from domain.parsing import bare
from domain.refusals import Refusal
from domain.state import Game
from domain.turns import legal, make_move
from domain.visibility import knowledge
from tricklog.conformance.failure import Failure
from workers.bots.families import family_of

EVERY_CARD = (*STANDARD_PACK, BIG_JOKER, LITTLE_JOKER)
_LIKELY_CALLS = ("pass", *SUIT_NAMES.values(), "no such call")


def choice_of(game: Game, seat: int) -> Legal:
    """For a seat that is to move, if it is a choice that a player can make."""
    choice, deal = legal(game, seat), game.deal
    assert choice and deal
    if choice != legal(game, seat):
        raise Failure("determinism", f"asked twice what seat {seat} may do, the rules gave two answers.")
    if seat in deal.sitting_out:
        raise Failure("legal moves", f"seat {seat} is to move, but sits out this deal.")
    offered = choice.cards or choice.bids or choice.calls
    if len({bare(str(each)) if choice.calls else each for each in offered}) < len(offered):
        raise Failure("legal moves", f"seat {seat} is offered the same thing twice, in {list(offered)}.")
    return choice


def moves_to_try(cards: Hand, choice: Legal | None, rng: Random) -> list[Move]:
    """Moves of every type, with all that is offered, and passes and discards that are wrong in every way."""
    choice = choice or Legal("play")
    laid = [rng.sample(cards, min(count, len(cards))) for count in (*range(6), choice.count or 1) * 2]
    laid += [[card, *some[1:]] for some in laid[1:7] for card in (rng.choice(EVERY_CARD), *some[-1:])]
    if choice.type in ("pass", "discard"):
        others = rng.sample(choice.cards, (choice.count or 1) - 1)
        laid += [[card, *others] for card in cards]
    return [
        *map(Bid, sorted({*range(-1, 19), *choice.bids})),
        *map(Blind, (False, True)),
        *map(Call, (*choice.calls, *_LIKELY_CALLS)),
        *map(Play, EVERY_CARD),
        *(kind(tuple(some)) for some in laid for kind in (Pass, Discard)),
    ]


def refusal_of(game: Game, seat: int, move: Move) -> Refusal | None:
    try:
        make_move(game, MakeMove(seat, move))
    except Refusal as refusal:
        return refusal
    return None


def check_legal_is_accepted(game: Game, seat: int, rng: Random) -> None:
    assert game.deal
    choice = legal(game, seat)
    for move in moves_to_try(game.deal.hands[seat], choice, rng):
        refusal = refusal_of(game, seat, move)
        if _is_offered(move, choice) == bool(refusal):
            how = (
                f'is offered, but refused: "{refusal.detail}"' if refusal else "is not offered, but accepted."
            )
            raise Failure("legal moves", f"for seat {seat} to {in_words(move, game.rules)} {how}")


def check_bot(game: Game) -> None:
    """The rules may raise over a deal that a bot imagines, though never over a real one."""
    seat = game.to_move[0]
    try:
        family_of(game.rules).normal(knowledge(game, seat))
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{error!r} in {where.name}, at line {where.lineno} of {where.filename}"
        raise Failure("bots", f"the bot for seat {seat} imagined a deal, and met {cause}.") from error


def _is_offered(move: Move, choice: Legal | None) -> bool:
    if choice is None or choice.type != move.type:
        return False
    match move:
        case Bid(bid):
            return bid in choice.bids
        case Call(call):
            return bare(call) in map(bare, choice.calls)
        case Play(card):
            return card in choice.cards
        case Pass(cards) | Discard(cards):
            return len(cards) == len(set(cards) & set(choice.cards)) == choice.count
        case Blind():
            return True
