"""Making tournaments, playing their tables, and doing what workers would."""

import random

from service.features.tournaments.upkeep import Upkeep
from tests.support.api import ok


def of(tournament, rest=""):
    return f"/v1/tournaments/{tournament['id']}{rest}"


def tournament_by(organiser, variant="whist", **more):
    terms = {"title": "Friday night", "variant": variant, "rounds": 2, "deals": 1}
    return ok(organiser.post("/v1/tournaments", terms | more), 201)


def enter(player, tournament, **body):
    return ok(player.post(of(tournament, "/entries"), body), 201)


def entrants(api, tournament, count):
    """So many new players, who have entered."""
    players = [api.sign_up(f"Player {number}") for number in range(count)]
    for player in players:
        enter(player, tournament)
    return players


def start(organiser, tournament, **body):
    return ok(organiser.post(of(tournament, "/rounds"), body), 201)


def read(viewer, tournament, rest="", **query):
    return ok(viewer.get(of(tournament, rest), **query))


def tables(viewer, tournament, number=1):
    return read(viewer, tournament, f"/rounds/{number}")["items"]


def seated(table, players):
    ids = [seat["player_id"] for seat in table["seats"]]
    return sorted((player for player in players if player.id in ids), key=lambda player: ids.index(player.id))


def play(api, table, players, style=1, **more):
    """To its end. Tables of one `style` make the same moves with the same cards."""
    return api.play(table, *seated(table, players), rng=random.Random(style), **more)


def catch_up(api, tournament):
    api.hand_over()
    api.services.of(Upkeep).run(tournament["id"])


def play_round(api, tournament, players):
    """The present one, each table in a style of its own. Returns their last views."""
    number = read(api, tournament)["round"]
    ended = [play(api, table, players, style) for style, table in enumerate(tables(api, tournament, number))]
    catch_up(api, tournament)
    return ended


def standings(viewer, tournament):
    return {row["player_id"]: row for row in read(viewer, tournament, "/standings")["items"]}
