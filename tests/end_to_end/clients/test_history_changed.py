"""Redis comes back with older data while the JavaScript library is in a game."""

import pytest

from tests.end_to_end.clients.phones import Phone, events_of, moves_of
from tests.end_to_end.clients.proxy import Proxy
from tests.support.api import a_legal_move, ok
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


class Table:
    """Ann plays on a phone, and the test plays the rest: so the game stands still when the test does."""

    def __init__(self, served):
        self.served = served
        self.ann, *self.others = [served.sign_up(name) for name in ("Ann", "Ben", "Cat", "Dee")]
        self.game = self.ann.create(seats="me open open open", options={"deals": 1}, setup={"dealer": 0})
        for player in self.others:
            player.join(self.game)
        self.blocked = set()

    def plan(self, exchange):
        return "drop_request" if ("move" if exchange.kind == "move" else "events") in self.blocked else None

    def play(self, until=lambda view: False, for_ann=False):
        """The view at which `until` holds with another than the phone to move, or the last."""
        while (view := self.ann.view(self.game))["status"] == "playing":
            if view["legal"] and not for_ann:
                eventually(lambda seen=view: self.ann.view(self.game) != seen, "the phone to move")
            elif until(view):
                break
            else:
                self.move([self.ann, *self.others][view["to_move"][0]])
        return view

    def move(self, player):
        ok(player.move(self.game, a_legal_move(player.view(self.game))))

    def go_back(self):
        self.served.redis.kill()
        self.served.redis.start()
        eventually(lambda: self.ann.get(f"/v1/games/{self.game['id']}").is_success, "the store")


@pytest.fixture(params=["socket", "polls"])
def table(served, request):
    table = Table(served)
    with (
        Proxy(served.url, table.plan, sockets=request.param == "socket") as table.proxy,
        Phone(table.proxy.url, table.ann, table.game, retryMs=150) as phone,
    ):
        table.phone = phone
        yield table


def finish(table):
    assert table.play()["status"] == "finished"
    table.phone.finish()
    assert table.phone.events == events_of(table.ann, table.game)
    assert table.phone.all("view")[-1] == table.ann.view(table.game)


def play_past_a_save(table):
    table.play(until=lambda view: view["version"] >= 12)
    table.served.redis.client.save()
    reached = table.play(until=lambda view: view["version"] >= 30)["version"]
    eventually(lambda: len(table.phone.events) == reached, "the phone to catch up")
    return reached


def test_a_client_that_is_ahead_of_the_log_starts_again(table):
    play_past_a_save(table)
    table.go_back()
    eventually(lambda: table.phone.all("reset"), "the phone to notice")
    finish(table)
    assert len(table.phone.all("reset")) == 1


def test_a_client_starts_again_though_the_log_has_grown_back_past_its_place(table):
    reached = play_past_a_save(table)
    table.blocked = {"events", "move"}
    table.proxy.cut_streams()
    table.go_back()
    table.play(until=lambda view: view["version"] > reached, for_ann=True)
    table.blocked = set()
    finish(table)
    assert len(table.phone.all("reset")) == 1


def test_a_move_that_is_undone_before_its_event_arrives_is_sent_again(table):
    table.blocked = {"move"}
    for player in table.others:
        table.move(player)
    eventually(lambda: table.proxy.of("move"), "the phone to bid")
    eventually(lambda: table.phone.all("connection"), "the phone to connect")  # It can bid before that.
    table.served.redis.client.save()
    table.blocked = {"move", "events"}
    table.proxy.cut_streams()
    eventually(lambda: table.phone.all("connection")[-1] == "offline", "the phone to lose the table")
    table.blocked = {"events"}
    eventually(lambda: table.phone.all("made"), "the bid to be answered")
    table.go_back()
    table.blocked = set()
    finish(table)
    assert table.phone.all("made") == moves_of(table.ann, table.game)
    assert not table.phone.all("reset")
