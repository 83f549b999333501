"""Emotes, offers of a rematch, and how long a stream with notices stays open."""

import pytest

from domain.seating.emotes import EMOTES
from service.app.streams import subscriptions
from tests.service.api.scenes import BID, ONE_DEAL, at, cards_in, events, kinds, pointers, shared, unchanged
from tests.service.api.streams.followers import GameStream, HomeStream
from tests.support.api import Client, ok, refused


@pytest.fixture
def game(ann, ben):
    return shared(ann, ben, options=ONE_DEAL)


def emote(player, game, name="well_played", key=None):
    return player.post(at(game, "/emotes"), {"emote": name}, key=key)


def end(operator, game):
    ok(operator.post(at(game, "/end"), {"winners": [0]}))


def listening(api, player, game, **query):
    stream = GameStream(api, player, game, **query)
    assert stream.notice()["type"] == "presence"
    return stream


def test_there_are_a_dozen_emotes_and_none_names_a_card(api):
    items = ok(api.get("/v1/emotes"))["items"]
    assert len(items) == 12 and {"name": "well_played", "text": "Well played!"} in items
    assert not cards_in(str(items))


def test_an_emote_reaches_players_and_spectators_in_every_process_and_no_log(api, api_with, ann, ben, game):
    log, other = events(ann, game), api_with()
    with listening(api, ben, game) as own, listening(other, other, game, invite=game["invite"]) as watching:
        ok(emote(ben, game, "Well Played"), 204)
        assert own.notice() == watching.notice() == {"type": "emote", "seat": 1, "emote": "well_played"}
    assert events(ann, game) == log


def test_a_stream_that_did_not_ask_gets_no_notices(api, ann, ben, game):
    with (
        GameStream(api, ann, game, notices="false", after=game["version"]) as stream,
        listening(api, ben, game),
    ):
        ok(emote(ben, game), 204)
        ok(ann.move(game, BID))
        assert [next(stream), next(stream)["type"]] == [None, "bid_made"]


def test_a_resumed_stream_says_that_it_is_up_to_date_and_a_missed_emote_is_gone(api, ann, game):
    ok(emote(ann, game, "hello"), 204)
    with GameStream(api, ann, game, after=game["version"]) as stream:
        assert [next(stream), next(stream)] == [None, {"type": "presence", "seats": [0]}]
        ok(emote(ann, game, "sorry"), 204)
        assert next(stream)["emote"] == "sorry"


@pytest.mark.parametrize("name", ["lead a spade", "", None, 3, ["hello"]])
def test_an_unknown_emote_is_refused(ann, game, redis_server, name):
    with unchanged(redis_server):
        assert pointers(emote(ann, game, name)) == ["/emote"]


def test_only_a_seated_player_emotes(api, ann, ben, cat, operator):
    game = shared(ann, ben, visibility="public")
    ok(operator.post(at(game, "/kick"), {"seat": 1}))
    for player in (cat, ben):
        refused(emote(player, game), 403, "not_seated")
    refused(emote(cat, ann.create()), 404, "not_found")
    refused(emote(api, game), 401, "unauthenticated")
    ok(emote(ann, ann.create(seats="me open open open")), 204)


def test_no_more_than_5_emotes_pass_in_any_10_seconds(api_with):
    api = api_with(rate_limits=True)
    ann, ben = api.sign_up(), api.sign_up()
    game, names = shared(ann, ben), iter(EMOTES)
    with listening(api, ann, game) as stream:
        ok(emote(ann, game, next(names)), 204)
        api.wait(6)
        for _ in range(4):
            ok(emote(ann, game, next(names)), 204)
        too_many = emote(ann, game, "goodbye")
        refused(too_many, 429, "rate_limited")
        assert 1 <= int(too_many.headers["Retry-After"]) <= 4
        api.wait(4)
        ok(emote(ann, game, next(names)), 204)
        refused(emote(ann, game, "goodbye"), 429, "rate_limited")
        ok(emote(ben, game, next(names)), 204)
        assert [stream.notice()["emote"] for _ in range(7)] == list(EMOTES)[:7]


def test_an_emote_that_is_retried_is_shown_once_even_at_the_limit(api_with):
    api = api_with(rate_limits=True, limits={"emotes": 1})
    ann, ben = api.sign_up(), api.sign_up()
    game = shared(ann, ben)
    with listening(api, ann, game) as stream:
        answers = [emote(ann, game, "hello", key="k") for _ in range(2)]
        assert [(a.status_code, "Idempotent-Replayed" in a.headers) for a in answers] == [
            (204, False),
            (204, True),
        ]
        refused(emote(ann, game, "sorry", key="k"), 422, "idempotency_key_reused")
        ok(emote(ben, game, "thanks", key="k"), 204)
        assert [stream.notice()["emote"] for _ in range(2)] == ["hello", "thanks"]


@pytest.mark.parametrize("archived", [False, True])
def test_a_rematch_is_announced_after_the_end(api_with, operator, archived):
    api = api_with(archive_after_seconds=0 if archived else 600)
    ann, ben = api.sign_up(), api.sign_up()
    game = shared(ann, ben)
    with listening(api, ann, game) as early:
        end(Client(api.http, operator.token), game)
        assert "game_finished" in kinds(filter(None, [next(early)]))
        api.hand_over()
        assert (api.store.games.load(game["id"], archived=False) is None) == archived
        with listening(api, ann, game, after=ann.view(game)["version"]) as late:
            offered = ok(ben.post(at(game, "/rematch")))
            ok(ben.post(at(game, "/rematch")))
            ann.join(offered)
            ok(emote(ben, game, "good_game"), 204)
            for stream in (early, late):
                assert [stream.notice() for _ in range(3)] == [
                    {"type": "rematch", "game_id": offered["id"], "seat": 1},
                    {"type": "rematch", "game_id": offered["id"], "seat": 0},
                    {"type": "emote", "seat": 1, "emote": "good_game"},
                ]


def test_a_stream_closes_10_minutes_after_the_end(api, ann, game, operator, monkeypatch):
    monkeypatch.setattr(subscriptions, "QUIET_SECONDS", 0.01)
    end(operator, game)
    after = {"after": ann.view(game)["version"]}
    ok(ann.get(at(game, "/stream"), **after), 204)
    api.wait(570)
    with listening(api, ann, game, **after) as stream:
        assert next(stream) is None
        ok(emote(ann, game), 204)
        assert kinds([next(filter(None, stream))]) == ["emote"]
        api.wait(30)
        ok(emote(ann, game), 204)  # It wakes the stream, which may have seen the time already.
        assert kinds(filter(None, stream)) in ([], ["emote"])
    ok(ann.get(at(game, "/stream"), notices="true", **after), 204)
    with GameStream(api, ann, game) as whole:
        assert kinds(whole)[-2:] == ["game_finished", "presence"]


@pytest.mark.parametrize("kind", ["home", "ended game"])
@pytest.mark.parametrize("how", ["revoked", "deleted", "banned", "expired"])
def test_a_stream_ends_with_its_token(api, ann, game, operator, kind, how):
    end(operator, game)
    issued = ok(ann.post("/v1/players/me/tokens", {"expires_in_seconds": 120}), 201)
    phone = Client(api.http, issued["token"], ann.id)
    with HomeStream(api, phone) if kind == "home" else listening(api, phone, game) as stream:
        if how == "expired":
            api.wait(120)
        elif how == "banned":
            ok(operator.patch(f"/v1/players/{ann.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
        else:
            ok(ann.delete("/v1/players/me" + f"/tokens/{issued['id']}" * (how == "revoked")), 204)
        assert next(stream, "closed") == "closed"


def test_notices_and_home_streams_add_no_round_trip_to_a_move(api, ann, ben, game, trips):
    ok(ann.move(shared(ann, ben), BID))  # Redis now has the script.
    with listening(api, ben, game) as stream, HomeStream(api, ben) as home:
        ok(emote(ann, game), 204)
        assert stream.notice()["type"] == "emote"
        trips.clear()
        ok(ann.move(game, BID))
        assert len(trips) == 2
        assert next(stream)["type"] == "bid_made"
        assert not [trip for trip in trips if "ZRANGE" in trip]
        assert home.game()["to_move"] == [1]


def test_nothing_is_listened_to_once_the_streams_have_closed(api, ann, game, redis_server):
    with listening(api, ann, game), listening(api, ann, game), HomeStream(api, ann):
        assert redis_server.client.pubsub_channels(f"*{game['id']}")
    with api.store.pubsub.watch("a later channel") as watch:
        assert watch.wait(60)
    # That one is kept for as long as anybody counts as present.
    assert set(redis_server.client.pubsub_channels("tl:wake:*")) <= {b"tl:wake:background:all"}
