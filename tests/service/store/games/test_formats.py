"""Guarantee 7: what was stored reads for ever, and what a newer release stored is refused."""

import random
from dataclasses import fields, replace

import pytest
from msgspec import msgpack

from domain.events import EVENT_TYPES, GameCreated, Occupant, Recorded
from domain.visibility import Profile
from service.features.webhooks.outbox import Outbox
from service.store import keys
from service.store.errors import NewerFormat
from service.store.games import codec
from service.store.games.idempotency import IdempotencyKey
from service.store.games.packing import pack, unpack
from service.store.players.records import Token
from tests.service.store.changes import begun, opening
from tests.service.store.games.format_1 import AT, PINNED
from tests.support.random_tables import CASES, random_table

EVENTS = [event for event, _ in PINNED]


def put(store, game_id, seq, value, format=1):
    store.client.call("XADD", keys.log(game_id), f"{seq}-0", "v", format, "c", "00c0ffee", "e", value)


def test_the_codec_keeps_every_field_of_every_event_and_each_type_is_pinned():
    declared = {name: {field.name for field in fields(kind)} for name, kind in EVENT_TYPES.items()}
    assert {name: set(kept) for name, kept in codec.FIELDS.items()} == declared
    assert {event.type for event in EVENTS} == set(EVENT_TYPES)


def test_entries_of_format_1_read_for_ever(store):
    game_id = keys.new_id()
    for seq, (_, stored) in enumerate(PINNED, 1):
        put(store, game_id, seq, bytes.fromhex(stored))
    expected = [codec.Entry(seq, AT, event, "00c0ffee") for seq, event in enumerate(EVENTS, 1)]
    # By their text, since True equals 1.
    assert repr(store.games.entries(game_id)) == repr(expected)


def test_every_type_of_event_comes_back_as_it_was_appended_and_says_its_format(store):
    stored = store.games.append(replace(opening(), events=EVENTS))
    assert repr([entry.event for entry in store.games.entries(stored.id)]) == repr(EVENTS)
    for _, entry in store.client.call("XRANGE", keys.log(stored.id), "-", "+"):
        assert entry[:2] == [b"v", b"%d" % codec.FORMAT]


def test_whole_games_of_every_variant_come_back_as_they_were(store):
    for case in {case[0]: case for case in CASES}.values():
        table = random_table(*case, deals=1)[0].play_out(random.Random(1))
        events = [recorded.event for recorded in table.log]
        stored = store.games.append(replace(opening(), game=table.game, events=events))
        assert store.games.load(stored.id).game == table.game
        entries = store.games.entries(stored.id)
        assert [Recorded(e.seq, 0, e.event) for e in entries] == [replace(r, at=0) for r in table.log]


@pytest.mark.parametrize(
    ("format", "row"),
    [
        (codec.FORMAT + 1, ["trick_won", 1, 1]),
        (1, ["seat_haunted", 1]),
        (1, ["trick_won", 1, 1, "more"]),
        (1, ["seat_away", 1, "haunted"]),
    ],
    ids=["format", "type", "field", "reason"],
)
def test_an_entry_from_a_newer_release_is_refused_and_left_alone(store, format, row):
    stored = begun(store)
    put(store, stored.id, stored.game.version + 1, msgpack.encode([AT, *row]), format)
    store.client.call("DEL", keys.snapshot(stored.id))
    for read in (store.games.load, store.games.entries, lambda _: store.games.pack(stored)):
        with pytest.raises(NewerFormat, match="Upgrade this server"):
            read(stored.id)
    assert store.client.call("XLEN", keys.log(stored.id)) == stored.game.version + 1


def test_a_player_a_retry_record_and_a_webhook_from_a_newer_release_are_refused(store):
    id_ = keys.new_id()
    store.players.create(id_, Profile("Ann"), Token(id_, "digest", 1))
    assert store.players.holder(id_, "digest").profile == Profile("Ann")
    store.client.call("HSET", keys.player(id_), "v", 2)
    store.client.call("SET", keys.retry(id_, id_), "2 laid out otherwise")
    store.client.call("HSET", keys.outbox(id_), id_, msgpack.encode([2, "otherwise"]))
    with pytest.raises(NewerFormat):
        store.players.holder(id_, "digest")
    with pytest.raises(NewerFormat):
        store.games.recall(id_, IdempotencyKey(id_, "body"))
    with pytest.raises(NewerFormat):
        Outbox(store.client).load(id_)


def test_fields_at_the_end_that_have_their_default_are_left_out_and_come_back():
    plain = GameCreated("spades", {}, (Occupant("open"),) * 4, (0, 0), (0, 0))
    public = replace(plain, visibility="public")
    assert codec.to_row(plain) == ["game_created", "spades", {}, plain.seats, (0, 0), (0, 0)]
    assert codec.to_row(public)[6:] == [1, None, "public"]
    entries = [codec.Entry(seq, AT, event, "00c0ffee") for seq, event in enumerate((plain, public, plain), 1)]
    assert unpack(pack(entries)) == entries
