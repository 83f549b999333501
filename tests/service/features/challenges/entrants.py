"""Making challenges, playing their boards, and doing what workers would."""

import random

import pytest

from service.features.challenges.challenges import Challenges
from service.features.challenges.standings import Standings
from service.store import keys
from tests.service.api.scenes import at
from tests.support.api import ok

on_both_databases = pytest.mark.usefixtures("database_url")


def of(challenge, rest=""):
    return f"/v1/challenges/{challenge['id']}{rest}"


def challenge_by(player, variant="spades", **more):
    return ok(player.post("/v1/challenges", {"variant": variant, "boards": 2} | more), 201)


def begin(player, challenge, **more):
    return ok(player.post(of(challenge, "/games"), **more))


def play(api, player, challenge, style=1):
    """The next board, to its end. Players of one `style` make the same moves."""
    return api.play(begin(player, challenge), player, rng=random.Random(style))


def call_off(player, challenge):
    game = begin(player, challenge)
    ok(player.delete(at(game)), 204)
    return game


def catch_up(api):
    """Record what has ended, and work out the standings that this makes due."""
    api.hand_over()
    for challenge_id in due(api):
        api.services.of(Standings).refresh(challenge_id)


def due(api):
    found = api.store.client.gather([("ZRANGE", keys.due("standings", p), 0, -1) for p in keys.PARTITIONS])
    return [id_.decode() for ids in found for id_ in ids]


def standings(viewer, challenge, **query):
    return ok(viewer.get(of(challenge, "/standings"), **query))


def board(viewer, challenge, number=1, **query):
    return ok(viewer.get(of(challenge, f"/boards/{number}"), **query))


def column(page, *names):
    return [tuple(row[name] for name in names) if names[1:] else row[names[0]] for row in page["items"]]


def secrets_of(api, challenge):
    stored = api.services.of(Challenges).load(challenge["id"]).challenge
    return stored.seed, stored.secret
