"""What comes after the story: the score sheet, the costliest mistakes and the verdict."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from domain import events as ev
from domain.visibility import Json
from tricklog.transcript.layout import columns, printable
from tricklog.transcript.words import Cast, counted, listed, signed

_MISTAKES_SHOWN = 10
_WIDTH, _INDENT = 80, " " * len("Event  ")
_SHUFFLE = {
    True: "The shuffle is verified: it follows from the published seed.",
    False: "The shuffle is NOT verified: it does not follow from the published seed.",
    None: "The shuffle was not checked: that needs a published seed.",
}


def score_sheet(events: Sequence[ev.Recorded], cast: Cast) -> Iterator[str]:
    deals = [recorded.event for recorded in events if isinstance(recorded.event, ev.DealScored)]
    if not deals:
        yield "No deal has been scored."
        return
    each = ["", "Bags"] if deals[0].bags else [""]
    rows = [["Deal", *(cell for name in cast.sides for cell in (name, *each))]]
    for scored in deals:
        rows.append([str(scored.deal)])
        for side, score in enumerate(scored.scores):
            rows[-1] += [str(score), f"({scored.points[side]:+})", *map(str, scored.bags[side : side + 1])]
    yield "Score sheet"
    yield from columns(rows, ">" * len(rows[0]))


def mistakes(analysis: Sequence[Json], cast: Cast) -> Iterator[str]:
    costly = sorted((item for item in analysis if item["loss"] > 0), key=lambda item: -item["loss"])
    decisions = counted(len(analysis), "decision")
    if not costly:
        yield f"The analysis found no mistake in {decisions}."
        return
    yield f"Costliest mistakes in {decisions} (points given up on average, by what the seat could know)"
    rows = [("Event", "Player", "Move", "Better", "Loss")]
    for item in costly[:_MISTAKES_SHOWN]:
        who, loss = cast.seats[item["seat"]], f"{item['loss']:.1f}"
        rows.append((str(item["seq"]), who, _move(item["move"], cast), _move(item["best"], cast), loss))
    heading, *lines = columns(rows, "><<<>")
    yield heading
    for line, item in zip(lines, costly, strict=False):
        yield line
        yield from wrap(printable(item["why"]), _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT)


def verdict(result: Json, ended: bool, preset_deals: int = 0) -> Iterator[str]:
    if result["shuffle_verified"] and preset_deals:
        preset = counted(preset_deals, "deal")
        yield f"NOT shuffled: {preset} at the start, preset. Any later deal follows from the published seed."
    else:
        yield _SHUFFLE[result["shuffle_verified"]]
    if error := result["error"]:
        yield f"The log is NOT valid: its event {error['seq']} is wrong ({error['code']})."
        yield error["detail"]
    else:
        stops = "" if ended else " It stops before the end of the game."
        yield f"The log is valid: {counted(result['version'], 'event')}.{stops}"


def _move(move: Json, cast: Cast) -> str:
    match move["type"]:
        case "play":
            return signed(move["card"])
        case "call":
            return f"call {cast.call(move['call'])}"
        case "pass" | "discard":
            return f"{move['type']} {listed(move['cards'])}"
        case "bid":
            return f"bid {cast.bid(move['bid'])}"
    return "blind nil" if move["blind"] else "look"
