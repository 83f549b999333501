"""Logs to test with."""

import json
import random

from domain.commands import AbandonIdle, LeaveSeat, SeatBot, StartWithBots, TakeSeat
from domain.creation import Setup
from domain.events import Occupant
from domain.logs import audit, export_log, log_from
from domain.turns import legal
from domain.variants import VARIANTS
from tests.support.paths import ROOT
from tests.support.tables import Table, random_move, random_options

FIXTURES = ROOT / "tests" / "fixtures" / "logs"
RESULTS = json.loads((FIXTURES / "results.json").read_text())
_TAKING_TURNS = ("spades", *VARIANTS)
_NEEDED = {
    "game_created": ("variant", "options", "scores", "bags"),
    "deal_started": ("hands", "dealer", "turned"),
    "bid_made": ("seat", "bid", "blind"),
    "call_made": ("seat", "call"),
    "cards_discarded": ("seat", "cards"),
    "cards_passed": ("seat", "cards"),
    "card_played": ("seat", "card"),
}


def document(variant="spades"):
    return json.loads((FIXTURES / f"{variant}.json").read_bytes())


def exported(log):
    return json.loads(json.dumps(export_log("game", {}, log)))


def audited(document):
    return audit(log_from(document))


def first(document, type_, skip=0):
    return [event for event in document["events"] if event["type"] == type_][skip]


def bare(events):
    """Only the deals and the moves, as someone would write them down."""
    return [
        {name: event[name] for name in ("type", *_NEEDED[event["type"]]) if event.get(name) is not None}
        for event in events
        if event["type"] in _NEEDED
    ]


def busy_table(seed):
    """A short game with house rules, where players come, go and run out of time. It may be abandoned."""
    rng = random.Random(seed)
    variant = _TAKING_TURNS[seed % len(_TAKING_TURNS)]
    players, fixed, setup = rng.choice(VARIANTS[variant].players), {"deals": 2}, Setup()
    if seed % len(_TAKING_TURNS) == 0:
        fixed |= {"blind_nil": True, "blind_nil_deficit": 100, "partners": False}
        setup = Setup(scores=(0, 0, 0, 200))
    options = random_options(variant, players, rng, **fixed)
    seats = (Occupant("human", "p0"), *[Occupant("open")] * (players - 1))
    table = Table(variant, players, options, f"seed {seed}", setup, seats=seats, turn_seconds=30)
    for command in (TakeSeat("p1", 2), TakeSeat("p1", 1), SeatBot("p0", "strong"), StartWithBots()):
        table.do(command)
    while not table.game.ended:
        chance, seat = rng.random(), rng.choice(table.game.to_move)
        if chance < 0.002:
            table.do(AbandonIdle())
        elif chance < 0.06:
            table.do(rng.choice([LeaveSeat("p1", 1), TakeSeat("p1"), TakeSeat("p0")]))
        else:
            human = table.game.seats[seat]
            by = "bot" if human.kind == "bot" else rng.choice(["player", "bot" if human.away else "clock"])
            table.move(seat, random_move(legal(table.game, seat), rng), by=by)
    return table
