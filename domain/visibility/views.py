"""What is shown of a game's state. The caller has already asked `may_see`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.cards import Card
from domain.events import Recorded
from domain.seating.hosting import bots_at, kickable_at
from domain.state import Game
from domain.timing.schedule import deadline
from domain.turns import legal, note
from domain.visibility.company import hides_company
from domain.visibility.events import Json, shown_event, shown_origin, shown_time
from domain.visibility.own_cards import own_cards


@dataclass(frozen=True)
class Profile:
    """What other players are told of a player. It is not part of any game's log."""

    name: str
    bot: bool = False


def summary(game: Game, game_id: str | None, player_id: str | None, profiles: Mapping[str, Profile]) -> Json:
    created, creator = game.created, profiles.get(game.created.creator_id or "")
    return {
        "id": game_id,
        "version": game.version,
        "variant": created.variant,
        "options": game.rules.options,
        "status": game.status,
        "reason": game.reason,
        "voided": False,  # The log does not tell, so whoever knows better says so.
        "practice": created.practice,
        "quick_match": created.quick_match,
        "rated": created.rated,
        "aids": created.aids,
        "challenge_id": created.challenge_id,
        **shown_origin(created.origin),
        "operator_entry": created.entry == "operator",
        "all_deals": created.all_deals,
        "metadata": created.metadata,
        "visibility": created.visibility,
        "creator_id": created.creator_id,
        "creator_name": creator and creator.name,
        "created_at": shown_time(game.created_at),
        "updated_at": shown_time(game.updated_at),
        "moved_at": shown_time(game.moved_at),
        "turn_seconds": created.turn_seconds,
        "idle_seconds": created.idle_seconds,
        "deadline": shown_time(deadline(game)) if game.updated_at else None,
        "you": game.seat_of(player_id),
        "to_move": list(game.to_move),
        "scores": list(game.scores),
        "winners": list(game.winners),
        "rematch_of": created.rematch_of,
        "seats": _seats(game, player_id, profiles),
    }


def view(game: Game, game_id: str | None, player_id: str | None, profiles: Mapping[str, Profile]) -> Json:
    """The table as this player sees it; as a spectator does if they have no seat."""
    return own_view(public_view(game, game_id, profiles), game, player_id, profiles)


def own_view(public: Json, game: Game, player_id: str | None, profiles: Mapping[str, Profile]) -> Json:
    """A copy of the game's `public_view`, with what only this player may see. Many viewers can share one."""
    shown, created = public.copy(), game.created
    shown["you"] = game.seat_of(player_id)
    shown["removed"] = player_id in game.removed
    if hides_company(game):
        shown["seats"] = _seats(game, player_id, profiles)
    if created.visibility == "private" and _has_invite(game, player_id):
        shown["invite"] = created.invite
    if (seat := game.playing_seat(player_id)) is not None:
        show_seat(shown, game, seat)
    return shown


def show_seat(shown: Json, game: Game, seat: int) -> None:
    """Adds a seat's own cards and choices to a copy of the `public_view`."""
    deal = game.deal
    shown["hand"], shown["passed"], shown["received"], shown["discarded"] = map(list, own_cards(deal, seat))
    if deal and deal.pass_offset and (deal.passed[seat] or any(seat in r for r in deal.pass_rounds)):
        shown["pass_to"] = (seat + deal.pass_offset) % len(game.seats)
    if choice := legal(game, seat):
        shown["legal"] = {
            "type": choice.type,
            "cards": list(choice.cards),
            "bids": list(choice.bids),
            "count": choice.count,
            "calls": [{"call": call, "title": game.rules.call_title(call)} for call in choice.calls],
            "note": note(game, seat) or choice.bid_rule,
        }
        shown["bid_rule"] = choice.bid_rule


def changes(before: Json, after: Json) -> Json:
    """The top-level fields in which one viewer's later view differs. A view always has every field."""
    return {name: value for name, value in after.items() if value != before[name]}


def with_invite(shown: Json, game: Game) -> Json:
    """For the operator as it makes a game: it has no seat, and may have open ones to fill."""
    is_needed = game.created.visibility == "private" and game.status == "waiting"
    return shown | {"invite": game.created.invite} if is_needed else shown


def public_view(game: Game, game_id: str | None, profiles: Mapping[str, Profile]) -> Json:
    """The table as a stranger sees it."""
    deal, rules, created = game.deal, game.deal_rules, game.created
    players, last_trick, last_deal = len(game.seats), game.last_trick, game.last_deal
    has_bids = rules.plan(deal.number if deal else 1).bidding
    return summary(game, game_id, None, profiles) | {
        "phase": deal.phase if deal and not game.ended else None,
        "deal": deal and deal.number,
        "dealer": deal and deal.dealer,
        "hand_size": deal and deal.hand_size,
        "trump": deal.trump if deal else rules.plan(1).trump,
        "turned": deal and deal.turned,
        "calls": [
            {"seat": seat, "call": call, "title": rules.call_title(call)}
            for seat, call in (deal.calls if deal else ())
        ],
        "maker": deal and deal.maker,
        "taken_by": deal and deal.taken_by,
        "hand": [],
        "pass_to": None,
        "passed": [],
        "received": [],
        "discarded": [],
        "legal": None,
        "bid_rule": None,
        "trick": _plays(deal.seats_from(deal.leader), deal.trick) if deal else [],
        "last_trick": last_trick
        and {"winner": last_trick.winner, "plays": _plays(last_trick.seats, last_trick.cards)},
        "broken": deal.broken if deal else False,
        "contracts": list(rules.contracts(deal.bids if deal else [None] * players)) if has_bids else [],
        "bags": list(game.bags),
        "last_deal": last_deal
        and shown_event(Recorded(last_deal.seq, last_deal.at, last_deal.scored), None, rules),
        "lowest_wins": rules.lowest_wins,
        "top_trumps": list(rules.top_trumps),
        "deals": rules.deals,
        "penalty_cards": _penalty_cards(game),
        "bots_at": shown_time(bots_at(game, created.creator_id not in profiles)) if game.updated_at else None,
        "kickable_at": shown_time(kickable_at(game)) if game.updated_at else None,
        "removed": False,
        "invite": None,
        "seed_sha256": created.seed_sha256,
        "seed": game.publishable_seed if game.ended else None,
    }


def _has_invite(game: Game, player_id: str | None) -> bool:
    """One for whom a seat is only kept has none, unless they played the game of which this is the rematch."""
    created = game.created
    return player_id in game.members and (
        player_id in game.player_ids or player_id == created.creator_id or created.rematch_of is not None
    )


def _seats(game: Game, player_id: str | None, profiles: Mapping[str, Profile]) -> list[Json]:
    deal, rules = game.deal, game.rules
    tricks = deal.tricks if deal else ()
    taken = rules.tricks_taken(tricks)
    penalties = rules.penalties_taken(tricks) if rules.penalties else None
    seats, hidden, sitting_out = [], hides_company(game), deal.sitting_out if deal else ()
    for number, seat in enumerate(game.seats):
        seated = None if hidden and seat.player_id != player_id else seat.player_id
        profile = profiles.get(seated) if seated else None
        invited = profiles.get(seat.reserved_for) if seat.reserved_for else None
        seats.append(
            {
                "seat": number,
                "side": rules.side_of[number],
                "kind": seat.kind,
                "player_id": seated,
                "name": profile and profile.name,
                "bot": profile.bot if profile else seat.kind == "bot",
                "level": seat.level,
                "away": seat.away,
                "reserved_for": seat.reserved_for,
                "reserved_name": invited and invited.name,
                "cards_left": len(deal.hands[number]) if deal else 0,
                "bid": deal and deal.bids[number],
                "blind": deal is not None and number in deal.blind,
                "sitting_out": number in sitting_out,
                "tricks": taken[number],
                "penalty": penalties and penalties[number],
            }
        )
    return seats


def _penalty_cards(game: Game) -> list[list[Card]]:
    """Those in each seat's tricks, which everyone saw played."""
    penalties = game.rules.penalties
    if not penalties:
        return []
    taken: list[list[Card]] = [[] for _ in game.seats]
    for trick in game.deal.tricks if game.deal else ():
        taken[trick.winner] += [card for card in trick.cards if card in penalties]
    return [list(game.rules.sort(cards)) for cards in taken]


def _plays(seats: Sequence[int], cards: Sequence[Card]) -> list[Json]:
    return [{"seat": seat, "card": card} for seat, card in zip(seats, cards, strict=False)]
