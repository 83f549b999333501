"""A wake-up only says "look again", and a reader gets one whenever it may have missed something."""

from contextlib import ExitStack

import pytest

from service.settings import Settings
from service.store import keys
from service.store.errors import Conflict
from service.store.jobs.webhook import Webhook
from tests.service.store.changes import begun, id_in, move_after, played, woken
from tests.support.serving import eventually
from tests.support.tcp_redis import TcpRedis


def heard(watch, *channels):
    """Every channel that fires until each of these has."""
    fired = set()
    eventually(lambda: fired.update(watch.wait(1)) or fired >= set(channels), f"wake-ups on {channels}")
    return fired


def test_an_append_in_any_partition_wakes_a_reader_in_another_process(store, other):
    games = [begun(store, id_in(partition)) for partition in (0, 30, 63)]
    channels = [keys.channel("game", stored.id) for stored in games]
    with other.pubsub.watch(*channels) as watch:
        heard(watch, *channels)
        for stored, channel in zip(games, channels, strict=True):
            played(store, stored, 1)
            heard(watch, channel)


def test_an_append_wakes_the_players_to_move_and_the_sweepers(store, other):
    stored = begun(store, id_in(3))
    channels = [keys.channel("turn", "ann"), keys.due("games", 3), keys.due("webhooks", 3)]
    with other.pubsub.watch(*channels) as watch:
        heard(watch, *channels)
        hook = Webhook(keys.new_id(stored.id), "{}", 1, 1)
        store.games.append(move_after(stored, turns=["ann"], announce_due=True, webhooks=[hook]))
        heard(watch, *channels)


def test_a_wake_up_carries_only_the_commit_and_a_refused_append_sends_none(store, deployment):
    stale, last = begun(store, id_in(0)), begun(store, id_in(0))
    played(store, stale, 1)
    with deployment.primaries[0].client.pubsub() as subscriber:
        subscriber.subscribe(keys.channel("game", stale.id), keys.channel("game", last.id))
        assert [subscriber.get_message(timeout=60)["type"] for _ in range(2)] == ["subscribe"] * 2
        with pytest.raises(Conflict):
            store.games.append(move_after(stale))
        played(store, last, 1)
        commit = store.games.load(last.id).commit.encode()
        message = subscriber.get_message(timeout=60)
    assert (message["channel"].decode(), message["data"]) == (keys.channel("game", last.id), commit)


def test_a_watch_goes_on_when_another_on_its_channel_ends(store):
    stored = begun(store)
    channel = keys.channel("game", stored.id)
    with store.pubsub.watch(channel) as watch:
        woken(watch)
        with store.pubsub.watch(channel) as second:
            woken(second)
        played(store, stored, 1)
        assert woken(watch) == [channel]


def test_a_process_listens_on_one_connection_and_only_to_what_is_watched(store, deployment, on_real_redis):
    prefix = keys.channel("game", keys.new_id())

    def subscriptions():
        return sum(map(len, deployment.on_each("PUBSUB CHANNELS", f"{prefix}*")))

    with ExitStack() as stack:
        for number in range(50):
            woken(stack.enter_context(store.pubsub.watch(f"{prefix}{number}")))
        eventually(lambda: subscriptions() == 50, "every subscription")
        clients = [client for server in deployment.primaries for client in server.client.client_list()]
        assert "50" in [client["sub"] for client in clients]
    eventually(lambda: subscriptions() == 0, "the subscriptions to end")


def test_a_broken_connection_wakes_every_reader_and_is_made_anew(store, deployment, on_real_redis):
    stored = begun(store)
    channel = keys.channel("game", stored.id)
    with store.pubsub.watch(channel) as watch:
        woken(watch)
        deployment.on_each("CLIENT KILL", "TYPE", "pubsub")
        woken(watch)
        eventually(lambda: any(deployment.on_each("PUBSUB CHANNELS", channel)), "a new subscription")
        eventually(lambda: not watch.wait(0.3), "the wake-up that it brings")
        played(store, stored, 1)
        woken(watch)


@pytest.mark.slow
def test_a_store_that_goes_silent_without_hanging_up_is_noticed(connect):
    with TcpRedis() as server:
        store = connect(Settings(server.url))
        with store.pubsub.watch("news") as watch:
            woken(watch)
            server.freeze()
            woken(watch)
            server.thaw()
            eventually(lambda: not watch.wait(0.3) and server.client.publish("news", ""), "a subscription")
            woken(watch)


def test_closing_wakes_every_reader_for_the_last_time(store):
    with store.pubsub.watch("news") as watch:
        woken(watch)
        store.pubsub.close()
        assert watch.wait(0) == ["news"]
    with store.pubsub.watch("later") as watch:
        assert watch.wait(0) == ["later"]
