"""Sign-in by OpenID Connect, against a real issuer on this machine."""

import hmac
import json
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import jwt
import pytest
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from jwt.utils import base64url_encode

from domain.parsing import milliseconds
from service.app.accounts import oidc
from service.settings import Settings, SettingsError
from tests.service.api.scenes import BID, at_once, listed, my_bid, pointers, unchanged
from tests.support.api import Client, ok, over_http, refused
from tests.support.certificates import self_signed
from tests.support.issuer import AUDIENCE, DISCOVERY, TRICKLING, LocalIssuer, private_key
from tests.support.serving import Server, eventually

IDENTITY = "/v1/players/me/identity"
DAY = 86_400


@pytest.fixture
def issuer():
    with LocalIssuer() as issuer:
        yield issuer


@pytest.fixture
def api(api_with, issuer):
    return api_with(oidc_issuer=issuer.url, oidc_audiences=(AUDIENCE, "cards-web"))


@pytest.fixture
def later(monkeypatch):
    """Moves on the clock by which keys grow old."""

    def move(seconds):
        earlier = oidc.monotonic
        monkeypatch.setattr(oidc, "monotonic", lambda: earlier() + seconds)
        for module in (jwt.api_jwk, jwt.jwk_set_cache, jwt.jwks_client):
            monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=oidc.monotonic))

    return move


def sign_in(api, id_token, **more):
    return api.post("/v1/players", {"name": "Ann", "id_token": id_token, **more})


def lasts(api, issued):
    """In seconds, to the nearest hundred."""
    return round((milliseconds(issued["expires_at"]) - api.store.clock.now()) / 1000, -2)


def test_the_first_sign_in_makes_the_player_and_later_ones_find_them(api_with, issuer):
    api = api_with(oidc_issuer=issuer.url, oidc_audiences=(AUDIENCE,), signup_open=False)
    assert "ID token" in refused(api.post("/v1/players", {"name": "Ann"}), 403, "forbidden")["detail"]
    first = ok(sign_in(api, issuer.token()), 201)
    again = ok(sign_in(api, issuer.token(), name="Other", scope="play"))
    assert (again["id"], again["name"], again["scope"]) == (first["id"], "Ann", "read play")
    assert ok(Client(api.http, again["token"]).get("/v1/players/me"))["id"] == first["id"]
    assert ok(sign_in(api, issuer.token("user-2")), 201)["id"] != first["id"]
    assert issuer.fetches == 1


def test_a_sign_in_may_still_carry_the_token_that_it_replaces(api, issuer):
    brief = ok(sign_in(api, issuer.token(), expires_in_seconds=1), 201)
    revoked = ok(sign_in(api, issuer.token()))
    stale = [Client(api.http, token) for token in (brief["token"], revoked["token"], "", "null")]
    ok(stale[1].delete(f"/v1/players/me/tokens/{revoked['token_id']}"), 204)
    eventually(lambda: stale[0].get("/v1/players/me").status_code == 401)
    for app in stale:
        again = ok(sign_in(app, issuer.token()))
        assert again["id"] == brief["id"] and lasts(api, again) == DAY
        refused(sign_in(app, issuer.token(aud="another-app")), 401, "unauthenticated")
        refused(app.post(IDENTITY, {"id_token": issuer.token("user-2")}), 401, "unauthenticated")
    for body in ({"name": "Ann"}, {"name": "Ann", "external_id": "user-1"}, ["id_token"]):
        refused(stale[0].post("/v1/players", body), 401, "unauthenticated")


def test_the_ordinary_variations_of_a_token_are_accepted(api, issuer):
    ok(sign_in(api, issuer.token(header={})), 201)
    issuer.published.append("ec")
    soon = int(time.time()) + 20
    for change in ({"aud": "cards-web"}, {"aud": ["x", AUDIENCE]}, {"iat": soon, "nbf": soon}, {"key": "ec"}):
        ok(sign_in(api, issuer.token(**change)))
    for change in (
        {"azp": "cards-android"},
        {"aud": ["x", AUDIENCE], "azp": "cards-web"},
        {"typ": "ID", "token_use": "id", "header": {"kid": "first", "typ": "id_token+JWT"}},
    ):
        ok(sign_in(api, issuer.token(**change)))
    ok(sign_in(api, f" {issuer.token()}\n"))


def test_a_slash_at_the_end_of_the_setting_makes_no_difference(api_with, issuer):
    ok(sign_in(api_with(oidc_issuer=f"{issuer.url}/", oidc_audiences=(AUDIENCE,)), issuer.token()), 201)


def signed_with_the_public_key(issuer):
    parts = {"alg": "HS256", "kid": "first"}, issuer.claims()
    message = b".".join(base64url_encode(json.dumps(part).encode()) for part in parts)
    public = private_key("first").public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    return (message + b"." + base64url_encode(hmac.digest(public, message, "sha256"))).decode()


def test_any_fault_in_a_token_is_401_with_its_cause_and_stores_nothing(api, ann, issuer, redis_server):
    now, token = int(time.time()), issuer.token
    faults = [
        (token(key="other", header={"kid": "first"}), "signature"),
        (token(key="ec", header={"kid": "first"}), "alg"),
        (token(key="other"), "unable to find a signing key"),
        (token(iss=f"{issuer.url}2"), "issuer"),
        (token(iss=issuer.origin), "issuer"),
        (token(aud="another-app"), "audience"),
        (token(aud=["another-app", AUDIENCE], azp="another-app"), "azp"),
        (token(events={"http://schemas.openid.net/event/backchannel-logout": {}}), "another kind"),
        *[(token(header={"kid": "first", "typ": typ}), "another kind") for typ in ("logout+jwt", "at+JWT")],
        *[(token(**claim), "another kind") for claim in ({"typ": "Bearer"}, {"token_use": "access"})],
        (jwt.encode(issuer.claims(), None, "none", {"kid": "first"}), "public keys"),
        (signed_with_the_public_key(issuer), "public keys"),
        (token(exp=now - 1), "expired"),
        (token(exp=now - 3600), "expired"),
        (token(nbf=now + 3600), "not yet valid"),
        *[(token(**{claim: None}), claim) for claim in ("iss", "aud", "exp", "sub")],
        *[(token(sub), "sub") for sub in ("", 7, "x" * 256, "\ud800")],
        *[(token(exp=exp), "") for exp in ("soon", [], float("inf"))],
        *[(text, "") for text in ("x", "a.b.c", "é.é.é", "W10.e30.", token()[:-9], "A" * 60_000)],
    ]
    with unchanged(redis_server):
        for text, cause in faults:
            for answer in (sign_in(api, text), ann.post(IDENTITY, {"id_token": text})):
                assert cause in refused(answer, 401, "unauthenticated")["detail"].lower().partition(".")[2]


def test_a_new_key_works_at_once_and_a_withdrawn_one_stops(api, issuer, later):
    ok(sign_in(api, issuer.token()), 201)
    issuer.published = ["first", "second"]
    ok(sign_in(api, issuer.token(key="second")))
    issuer.published = ["second"]
    later(oidc.FRESH_SECONDS + 1)
    refused(sign_in(api, issuer.token()), 401, "unauthenticated")
    ok(sign_in(api, issuer.token(key="second")))


def test_unknown_key_ids_do_not_make_a_fetch_each(api_with, issuer, later, monkeypatch):
    monkeypatch.setattr(oidc, "AFTER_MISS_SECONDS", 300)
    api = api_with(oidc_issuer=issuer.url, oidc_audiences=(AUDIENCE,))
    ok(sign_in(api, issuer.token()), 201)
    for number in range(20):
        refused(sign_in(api, issuer.token(header={"kid": f"made up {number}"})), 401, "unauthenticated")
    assert issuer.fetches == 2
    issuer.published = ["second"]
    later(301)
    ok(sign_in(api, issuer.token(key="second")))


def test_an_issuer_that_is_down_is_503_but_for_keys_that_are_known(api, issuer, later):
    ok(sign_in(api, issuer.token()), 201)
    issuer.stop()
    answer = sign_in(api, issuer.token(key="second"))
    assert "issuer" in refused(answer, 503, "unavailable")["detail"] and answer.headers["Retry-After"]
    later(oidc.FRESH_SECONDS + 1)
    ok(sign_in(api, issuer.token()))
    later(oidc.STALE_SECONDS)
    refused(sign_in(api, issuer.token()), 503, "unavailable")


def test_an_issuer_that_answers_wrongly_is_503_until_it_is_mended(api, issuer, later, caplog, monkeypatch):
    monkeypatch.setattr(oidc, "AFTER_FAILURE_SECONDS", 300)
    about = {"issuer": issuer.url, "jwks_uri": f"{issuer.origin}/keys"}
    for path, status, body, cause in [
        (DISCOVERY, 500, "", "500 Internal Server Error"),
        (DISCOVERY, 302, DISCOVERY, "TooManyRedirects"),
        (DISCOVERY, 302, "ftp://127.0.0.1/", "does not begin with https://"),
        (DISCOVERY, 200, "<html>", "Expecting value"),
        (DISCOVERY, 200, json.dumps(about | {"issuer": issuer.origin}), "another issuer"),
        (DISCOVERY, 200, json.dumps({"issuer": issuer.url}), "jwks_uri"),
        ("/keys", 200, "{}", "KeyError('keys')"),
        ("/keys", 200, " " * 2**19, "too large"),
        ("/keys", 200, '{"keys": []}', "any keys"),
    ]:
        issuer.instead = {path: (status, body)}
        refused(sign_in(api, issuer.token()), 503, "unavailable")
        fetches = issuer.fetches
        refused(sign_in(api, issuer.token()), 503, "unavailable")
        assert cause in caplog.text and issuer.fetches == fetches
        later(301)
    issuer.instead = {}
    ok(sign_in(api, issuer.token()), 201)


@pytest.mark.slow
def test_a_slow_issuer_is_503_and_holds_up_no_other_request(issuer, redis_server, tmp_path):
    env = {
        "REDIS_URL": redis_server.url,
        "TRICKLOG_OIDC_ISSUER": issuer.url,
        "TRICKLOG_OIDC_AUDIENCE": AUDIENCE,
    }
    with Server(tmp_path, "--web", 1, workers=0, env=env) as server, ThreadPoolExecutor(8) as pool:
        nobody = over_http(server.url)
        ann = nobody.sign_up(id_token=issuer.token())
        game, rotated = my_bid(ann), issuer.token(key="second")
        issuer.answering.clear()
        stuck = [pool.submit(sign_in, nobody, rotated) for _ in range(8)]
        eventually(lambda: issuer.fetches == 2, "the fetch")
        ok(ann.move(game, BID))
        ok(sign_in(nobody, issuer.token()))
        assert not any(answer.done() for answer in stuck)
        for answer in stuck:
            refused(answer.result(), 503, "unavailable")
        assert issuer.fetches == 2
        assert rotated not in server.output
        nobody.http.close()


def test_first_sign_ins_at_once_make_one_player_and_one_fetch(api, issuer):
    token = issuer.token()
    answers = at_once(*[lambda: sign_in(api, token)] * 6)
    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [201]
    assert len({answer.json()["id"] for answer in answers}) == 1 == issuer.fetches


def test_signing_in_again_outlasts_the_token_that_the_app_still_sends(api, issuer):
    ann = api.sign_up(id_token=issuer.token(), scope="play", expires_in_seconds=60)
    assert lasts(api, ok(sign_in(ann, issuer.token()))) == DAY


def test_a_token_that_is_got_with_an_id_token_expires_unless_the_operator_says_otherwise(
    api, api_with, issuer, operator
):
    ann = Client(api.http, ok(sign_in(api, issuer.token(), expires_in_seconds=9 * DAY), 201)["token"])
    assert lasts(api, ok(ann.post("/v1/players/me/tokens"), 201)) == DAY
    assert lasts(api, ok(sign_in(operator, issuer.token()))) == DAY
    assert lasts(api, ok(sign_in(operator, issuer.token(), expires_in_seconds=9 * DAY))) == 9 * DAY
    lenient = api_with(oidc_issuer=issuer.url, oidc_audiences=(AUDIENCE,), oidc_token_seconds=0)
    assert ok(sign_in(lenient, issuer.token()))["expires_at"] is None
    api.wait(DAY)
    refused(ann.get("/v1/players/me"), 401, "unauthenticated")


@pytest.mark.parametrize("claim", [{"firebase": {"sign_in_provider": "anonymous"}}, {"is_anonymous": True}])
def test_an_anonymous_user_becomes_a_player_only_where_anybody_may(api, api_with, issuer, claim):
    closed = api_with(oidc_issuer=issuer.url, oidc_audiences=(AUDIENCE,), signup_open=False)
    assert "anonymous" in refused(sign_in(closed, issuer.token(**claim)), 403, "forbidden")["detail"]
    made = ok(sign_in(api, issuer.token(**claim)), 201)
    assert ok(sign_in(closed, issuer.token(**claim)))["id"] == made["id"]
    ok(sign_in(closed, issuer.token("user-2", firebase={"sign_in_provider": "password"})), 201)


def test_redirects_are_followed_to_the_discovery_document_and_the_keys(api, issuer):
    about = json.dumps({"issuer": issuer.url, "jwks_uri": f"{issuer.origin}/old-keys"})
    issuer.instead = {DISCOVERY: (301, "/moved"), "/moved": (200, about), "/old-keys": (307, "/keys")}
    ok(sign_in(api, issuer.token()), 201)


def test_an_issuer_on_https_is_not_followed_to_plain_http(api_with, issuer, tmp_path, monkeypatch, later):
    certificate = self_signed(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("no_proxy", "*")
    with LocalIssuer(certificate) as secure:
        api = api_with(oidc_issuer=secure.url, oidc_audiences=(AUDIENCE,))
        about = json.dumps({"issuer": secure.url, "jwks_uri": f"{issuer.origin}/keys"})
        for instead in ({"/keys": (302, f"{issuer.origin}/keys")}, {DISCOVERY: (200, about)}):
            secure.instead = instead
            refused(sign_in(api, secure.token()), 503, "unavailable")
            later(oidc.AFTER_FAILURE_SECONDS + 1)
        secure.instead = {}
        ok(sign_in(api, secure.token()), 201)
    assert (secure.fetches, issuer.asked) == (3, [])


@pytest.mark.slow
def test_one_answer_that_never_ends_does_not_hold_up_later_ones(api, issuer):
    issuer.instead = {"/keys": (TRICKLING, "")}
    refused(sign_in(api, issuer.token()), 503, "unavailable")
    issuer.instead = {}
    eventually(lambda: sign_in(api, issuer.token()).status_code == 201, "a sign-in")


def test_an_issuers_only_key_needs_no_name(api, issuer):
    key = jwt.get_algorithm_by_name("RS256").to_jwk(private_key("first").public_key(), as_dict=True)
    issuer.instead = {"/keys": (200, json.dumps({"keys": [key, key | {"use": "enc"}]}))}
    ok(sign_in(api, issuer.token(header={})), 201)


def test_a_banned_player_cannot_sign_in(api, issuer, operator):
    ann = api.sign_up(id_token=issuer.token())
    ok(operator.patch(f"/v1/players/{ann.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
    refused(sign_in(api, issuer.token()), 403, "banned")


def test_a_guest_becomes_an_account_and_keeps_their_games(api, ann, ben, issuer):
    game = ann.create()
    for _ in range(2):
        assert ok(ann.post(IDENTITY, {"id_token": issuer.token()}))["id"] == ann.id
    assert listed(Client(api.http, ok(sign_in(api, issuer.token()))["token"])) == [game["id"]]
    refused(ben.post(IDENTITY, {"id_token": issuer.token()}), 409, "identity_in_use")
    refused(ann.post(IDENTITY, {"id_token": issuer.token("user-2")}), 409, "identity_in_use")
    ok(ben.post(IDENTITY, {"id_token": issuer.token("user-2")}))
    ok(ann.delete("/v1/players/me"), 204)
    assert ok(sign_in(api, issuer.token()), 201)["id"] != ann.id


def test_only_the_operator_links_by_its_own_word(api, ann, operator):
    body, as_ann = {"external_id": "user-9"}, {"Tricklog-Player": ann.id}
    refused(ann.post(IDENTITY, body), 403, "forbidden")
    ok(operator.post(IDENTITY, body, headers=as_ann))
    assert ok(operator.post("/v1/players", {"name": "Ann", **body}))["id"] == ann.id
    for neither_or_both in ({}, body | {"id_token": "x"}):
        assert pointers(operator.post(IDENTITY, neither_or_both, headers=as_ann)) == ["/id_token"]
    assert pointers(sign_in(operator, "x", **body)) == ["/id_token"]


def test_a_server_with_no_issuer_says_so(api_with):
    assert "TRICKLOG_OIDC_ISSUER" in refused(sign_in(api_with(), "x"), 422, "invalid_request")["detail"]


def test_the_settings_are_checked():
    def read(**env):
        return Settings.from_env({f"TRICKLOG_{name}": value for name, value in env.items()})

    settings = read(
        OIDC_ISSUER="https://id.example/", OIDC_AUDIENCE="a, b c", SIGNUP="closed", ANONYMOUS="off"
    )
    assert (settings.oidc_audiences, settings.anonymous) == (("a", "b", "c"), False)
    for env, cause in [
        ({"OIDC_ISSUER": "https://id.example"}, "together"),
        ({"OIDC_AUDIENCE": "a"}, "together"),
        ({"OIDC_ISSUER": "id.example", "OIDC_AUDIENCE": "a"}, "https://"),
        ({"OIDC_ISSUER": "http://id.example", "OIDC_AUDIENCE": "a"}, "this machine"),
        ({"READER_KEY": "short"}, "READER_KEY: It is too short"),
        ({"READER_KEY": "k" * 24, "OPERATOR_KEY": "k" * 24}, "must differ"),
        ({"ANONYMOUS": "maybe"}, "ANONYMOUS"),
    ]:
        with pytest.raises(SettingsError, match=cause):
            read(**env)
