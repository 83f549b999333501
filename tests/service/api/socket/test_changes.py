"""For every game and viewer, the view with its `changes` applied is the server's view after each event."""

import random

import pytest

from domain.variants import VARIANTS
from service.api.schemas.socket import SocketMessageSchema
from tests.service.api.conformance import check_document
from tests.service.api.scenes import at, events
from tests.support.api import a_legal_move, ok
from tests.support.sockets import LocalSocket
from tests.support.tables import random_options

TABLES = [(variant.name, players) for variant in VARIANTS.values() for players in variant.players]


def views_told(socket):
    """By version, as a client comes to hold them."""
    view = next(message["view"] for message in socket.heard if "view" in message)
    views = {view["version"]: view}
    for message in socket.heard:
        if message["type"] == "event":
            assert message["event"]["seq"] == view["version"] + 1
            assert all(view[name] != value for name, value in message["changes"].items())
            views[message["event"]["seq"]] = view = view | message["changes"]
    return views


@pytest.mark.parametrize(("variant", "players"), TABLES)
def test_the_view_with_its_changes_is_the_servers_view_after_each_event(api, ann, ben, variant, players):
    rng = random.Random(f"{variant} {players}")
    options, seats = random_options(variant, players, rng, deals=2), "me open" + " random" * (players - 2)
    game = ann.create(variant, seats, options=options, setup={"seed": str(rng.random())}, turn_seconds=600)
    invite = {"invite": game["invite"]}
    viewers = {ann: {}, ben: invite, api: invite}
    sockets = {viewer: LocalSocket(api).hello(viewer.token) for viewer in viewers}
    began = {viewer: sockets[viewer].follow(game, **query)["event_id"] for viewer, query in viewers.items()}

    version = ben.join(game)["version"]
    while True:
        api.work(game)
        version = api.store.games.load(game["id"]).game.version
        views = {v: sockets[v].until(game, lambda view, n=version: view["version"] == n) for v in viewers}
        if views[ann]["deal"] == 2 or views[ann]["status"] != "playing":
            break
        mover = ann if views[ann]["legal"] else ben
        assert sockets[mover].move(game, a_legal_move(views[mover], rng))["status"] == 200

    for viewer, query in viewers.items():
        sockets[viewer].close()
        live = views_told(sockets[viewer])
        with LocalSocket(api).hello(viewer.token) as late:
            late.follow(game, last_event_id=began[viewer], **query)
            late.until(game, lambda view: view["version"] == version)
        paged = events(viewer, game, each_view="true", after=game["version"], **query)
        assert live == views_told(late)
        assert [event["view"] for event in paged] == list(live.values())[1:]
        assert live == {seq: viewer.view(game, at=seq, **query) for seq in live}
        assert live[version] == ok(viewer.get(at(game), **query))
    for message in rng.sample(sockets[ann].heard, 10):
        check_document(SocketMessageSchema, message | ({"id": "1"} if "id" in message else {}))
