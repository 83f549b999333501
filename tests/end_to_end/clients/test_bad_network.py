"""Whole games with every player behind a proxy that loses requests and answers, and cuts sockets."""

from contextlib import ExitStack

import pytest

from tests.end_to_end.clients.phones import Phone, events_of, moves_of
from tests.end_to_end.clients.proxy import REQUEST_FAULTS, Proxy, at_random

pytestmark = pytest.mark.slow


NAMES = ("Ann", "Бен", "猫", "Dee 🂡")


@pytest.mark.parametrize(
    ("seed", "variant", "seats"),
    [
        (1, "spades", "me open open open"),
        (2, "hearts", "me open bot open"),
        (3, "black_maria", "me open bot"),
    ],
)
def test_every_client_gets_every_event_once_and_no_move_is_doubled(served, seed, variant, seats):
    players = [served.sign_up(name) for name in NAMES[: 1 + seats.count("open")]]
    game = players[0].create(variant, seats, options={"deals": 2}, setup={"seed": str(seed)})
    for player in players[1:]:
        player.join(game)

    with ExitStack() as stack:
        # Every other player can have a socket.
        proxies = [
            stack.enter_context(Proxy(served.url, at_random(f"{seed} {at}"), sockets=at % 2 == 0))
            for at in range(len(players))
        ]
        phones = [
            stack.enter_context(Phone(p.url, who, game)) for p, who in zip(proxies, players, strict=True)
        ]
        for phone in phones:
            phone.finish()

    for player, phone, proxy in zip(players, phones, proxies, strict=True):
        assert phone.all("event") == events_of(player, game)
        assert phone.all("view")[-1] == player.view(game)
        assert phone.all("view")[-1]["status"] == "finished"
        assert phone.all("made") == moves_of(player, game)
        assert {exchange.fault for exchange in proxy.of("move")} >= set(REQUEST_FAULTS)
        assert ("SOCKET" in {exchange.method for exchange in proxy.exchanges}) == proxy.sockets
        assert proxy.sockets or any(exchange.replayed for exchange in proxy.of("move"))
