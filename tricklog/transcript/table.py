"""The table just after one event, with all hands open."""

from collections.abc import Iterator

from domain.deal import Deal
from domain.events import Event
from domain.state import Game
from tricklog.transcript.layout import columns
from tricklog.transcript.sentences import sentence
from tricklog.transcript.words import Cast, fanned, listed, signed


def table(game: Game, event: Event, version: int, cast: Cast) -> Iterator[str]:
    """`game` is the state just after `event`, and `version` the length of the whole log."""
    yield f"Event {game.version} of {version}: {sentence(event, cast)}"
    yield ""
    if deal := game.deal:
        turning = cast.turning(deal.number, deal.turned)
        yield f"Deal {deal.number}, dealt by {cast.seats[deal.dealer]}: {_stage(deal)}.{turning}"
        if deal.calls:
            yield f"Calls: {', '.join(f'{cast.seats[seat]} {cast.call(call)}' for seat, call in deal.calls)}"
        if deal.chosen:
            yield cast.choice(deal.chosen)
        yield from _seats(game, deal, cast)
        yield ""
        if deal.tricks:
            last = deal.tricks[-1]
            yield f"Last trick: {cast.plays(last.seats, last.cards)}; won by {cast.seats[last.winner]}"
        if game.to_move:
            yield f"To move: {', '.join(cast.seats[seat] for seat in game.to_move)}"
    else:
        yield "No cards have been dealt."
    yield f"Scores: {cast.standings(game.scores, game.bags)}"


def _stage(deal: Deal) -> str:
    if deal.phase and deal.phase != "playing":
        return deal.phase
    if deal.to_move or deal.trick:
        return f"trick {len(deal.tricks) + 1}"
    if not deal.tricks:
        return "thrown in"
    return "played out" if deal.phase else "scored"


def _seats(game: Game, deal: Deal, cast: Cast) -> Iterator[str]:
    rules, players, passing = game.deal_rules, len(game.seats), deal.phase == "passing"
    face_down = deal.pass_rounds[0] if deal.pass_rounds else ()
    down = dict(zip(deal.seats_from(deal.leader), map(signed, deal.trick), strict=False))
    bids = ["" if bid is None else cast.bid(bid, seat in deal.blind) for seat, bid in enumerate(deal.bids)]
    numbers = {
        "Bid": bids if rules.plan(deal.number).bidding else None,
        "Discarded": list(map(listed, deal.discarded)) if any(deal.discarded) else None,
        "Points": list(map(str, rules.penalties_taken(deal.tricks))) if rules.penalties else None,
        "Tricks": list(map(str, rules.tricks_taken(deal.tricks))),
    }
    shown = {title: cells for title, cells in numbers.items() if cells}
    rows = [("", "Seat", "", *shown, "Passed" if passing else "Played", "Hand")]
    for seat in range(players):
        rows.append(
            (
                ">" if seat in game.to_move else "",
                str(seat),
                cast.seats[seat] + (" (away)" if game.seats[seat].away else ""),
                *(cells[seat] for cells in shown.values()),
                listed(deal.passed[seat] if seat in face_down else ()) if passing else down.get(seat, ""),
                fanned(deal.hands[seat], rules)
                + "   (unseen)" * (seat in deal.unseen)
                + "   (sits out)" * (seat in deal.sitting_out),
            )
        )
    return columns(rows, f"<><{'>' * len(shown)}<<")
