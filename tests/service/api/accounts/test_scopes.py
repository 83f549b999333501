"""What a token may do, and for how long. `test_who_may.py` has which operation needs which scope."""

import pytest

from domain.parsing import milliseconds
from service.app.accounts.tokens import MAX_TOKENS
from service.store import keys
from tests.service.api.scenes import BID, pointers, shared, unchanged
from tests.support.api import Client, ok, refused

TOKENS = "/v1/players/me/tokens"


def minted(player, **terms):
    return Client(player.http, ok(player.post(TOKENS, terms), 201)["token"], player.id)


def test_a_token_has_every_scope_for_ever_unless_set(api, ann):
    for answer in (api.post("/v1/players", {"name": "Ben"}), ann.post(TOKENS)):
        assert (ok(answer, 201)["scope"], answer.json()["expires_at"]) == ("read play host account", None)


@pytest.mark.parametrize("scope", ["play host", " host  play ", "Play,HOST", "read play play host"])
def test_a_scope_is_names_in_any_order_and_always_reads(ann, scope):
    assert ok(ann.post(TOKENS, {"scope": scope}), 201)["scope"] == "read play host"
    assert "read play host" in [token["scope"] for token in ok(ann.get(TOKENS))["items"]]


def test_bad_terms_are_refused_with_a_pointer_and_make_nothing(api, ann, redis_server):
    bad = {
        "scope": ["", " ", "admin", "play admin", [], {}, ["play"], 1],
        "expires_in_seconds": [0, -1, 1.5, 10**12],
    }
    with unchanged(redis_server):
        for name, values in bad.items():
            for value in values:
                assert pointers(ann.post(TOKENS, {name: value})) == [f"/{name}"]
                assert pointers(api.post("/v1/players", {"name": "Ben", name: value})) == [f"/{name}"]


@pytest.mark.parametrize(("path", "body"), [(TOKENS, {}), ("/v1/players", {"name": "Ben"})])
def test_a_new_token_never_has_more_than_the_calling_one(ann, path, body):
    own = ok(ann.post(TOKENS, {"scope": "play account", "expires_in_seconds": 600}), 201)
    assert milliseconds(own["expires_at"]) - milliseconds(own["created_at"]) == pytest.approx(
        600_000, abs=5000
    )
    limited = Client(ann.http, own["token"])
    for asked in ({}, {"expires_in_seconds": 6000}):
        made = ok(limited.post(path, body | asked), 201)
        assert (made["scope"], made["expires_at"]) == (own["scope"], own["expires_at"])
    made = ok(limited.post(path, body | {"scope": "read", "expires_in_seconds": 60}), 201)
    assert made["scope"] == "read" and made["expires_at"] < own["expires_at"]
    assert "host" in refused(limited.post(path, body | {"scope": "play host"}), 403, "forbidden")["detail"]


def test_an_expired_token_is_401_and_leaves_the_list(api, ann):
    brief = minted(ann, expires_in_seconds=600)
    ok(brief.get("/v1/players/me"))
    api.wait(600)
    assert "expired" in refused(brief.get("/v1/players/me"), 401, "unauthenticated")["detail"]
    assert [token["current"] for token in ok(ann.get(TOKENS))["items"]] == [True]


def test_a_limited_token_can_be_revoked(ann):
    made = ok(ann.post(TOKENS, {"scope": "read"}), 201)
    ok(ann.delete(f"{TOKENS}/{made['id']}"), 204)
    refused(Client(ann.http, made["token"]).get("/v1/players/me"), 401, "unauthenticated")


def test_expired_tokens_do_not_count_toward_the_limit_or_pile_up(api_with, redis_server):
    api = api_with(rate_limits=True)
    ann = api.sign_up()
    fields = redis_server.client.hlen(keys.player(ann.id))
    for _ in range(MAX_TOKENS - 1):
        minted(ann, expires_in_seconds=600)
    refused(ann.post(TOKENS), 409, "too_many_tokens")
    api.wait(600)
    minted(ann)
    assert redis_server.client.hlen(keys.player(ann.id)) == fields + 1


def test_scope_expiry_and_a_ban_that_is_over_add_no_round_trip_to_a_move(api, ann, ben, operator, trips):
    ok(operator.patch(f"/v1/players/{ann.id}", {"banned_until": "2999-01-01", "metadata": {"a": "b"}}))
    ok(operator.patch(f"/v1/players/{ann.id}", {"banned_until": "2000-01-01"}))
    game, limited = shared(ann, ben), minted(ann, scope="play", expires_in_seconds=600)
    ok(ann.move(shared(ann, ben), BID))  # Redis now has the script.
    trips.clear()
    ok(limited.move(game, BID, key="k"))
    assert len(trips) == 2
