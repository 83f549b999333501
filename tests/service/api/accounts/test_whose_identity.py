"""The backend and each issuer have ids of their own, which name the same people only if it is said so."""

from unittest.mock import patch

import pytest

from domain.visibility import Profile
from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.app.accounts.tokens import EVERYTHING
from service.features import FEATURES
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import listed
from tests.support.api import OPERATOR_KEY, Client, ok, refused
from tests.support.issuer import AUDIENCE, LocalIssuer
from tests.support.serving import Server


@pytest.fixture(scope="module")
def issuers():
    with LocalIssuer() as old, LocalIssuer() as new:
        yield old, new


@pytest.fixture
def by_token(api_with):
    """The id of whom an issuer's user "42" signs in as."""

    def sign_in(issuer, **settings):
        api = api_with(oidc_issuer=issuer.url, oidc_audiences=(AUDIENCE,), **settings)
        return api.post("/v1/players", {"name": "Ann", "id_token": issuer.token("42")}).json()["id"]

    return sign_in


@pytest.fixture
def by_backend(api_with):
    def sign_in(**settings):
        operator = Client(api_with(**settings).http, OPERATOR_KEY)
        player_id = operator.post("/v1/players", {"name": "Ann", "external_id": "42"}).json()["id"]
        assert listed(operator, "/v1/players", external_id="42") == [player_id]
        return player_id

    return sign_in


@pytest.fixture
def earlier(api):
    """The id of a player whose identity is the subject "42" alone, as the stores of releases have it."""
    player_id = keys.new_id(near=(external := keys.derived_id("external", "42")))
    token = api.services.tokens.make(player_id, EVERYTHING).token
    return api.store.players.create(player_id, Profile("Ann"), token, external)


def test_the_same_id_from_the_backend_and_from_two_issuers_is_three_people(issuers, by_token, by_backend):
    first = [by_backend(), *map(by_token, issuers)]
    assert len(set(first)) == 3
    assert [by_backend(), *map(by_token, issuers)] == first


@pytest.mark.parametrize("first", ["the issuer", "the backend", "the backend, before it said so"])
def test_a_backend_may_say_that_its_ids_are_one_issuers_subjects(issuers, by_token, by_backend, first):
    (old, new), shared = issuers, {"backend_issuer": f"{issuers[0].url}/"}
    made = by_token(old) if first == "the issuer" else by_backend(**shared if first == "the backend" else {})
    assert by_backend(**shared) == by_token(old, **shared) == made != by_token(new, **shared)


@pytest.mark.slow
@pytest.mark.redis_alone
def test_an_earlier_identity_matches_the_backend_and_only_the_issuer_of_the_upgrade(
    issuers, by_token, by_backend, earlier, redis_server, tmp_path
):
    old, new = issuers
    env = {"REDIS_URL": redis_server.url, "TRICKLOG_OIDC_ISSUER": old.url, "TRICKLOG_OIDC_AUDIENCE": AUDIENCE}
    with Server(tmp_path, workers=0, env=env):
        pass
    assert by_token(new) == by_token(new, backend_issuer=new.url) != earlier
    assert by_token(old) == by_backend() == earlier


def test_with_no_issuer_at_the_upgrade_an_earlier_identity_is_the_backends(api, issuers, by_token, earlier):
    assert api.services.sign_in.first_issuer() == ""
    assert by_token(issuers[0]) != earlier
    assert by_token(issuers[1], backend_issuer=issuers[1].url) == earlier


def test_signing_in_goes_on_while_the_node_that_notes_that_issuer_is_down(api_with, issuers, earlier):
    api = api_with(oidc_issuer=issuers[0].url, oidc_audiences=(AUDIENCE,))
    api.services.sign_in.first_issuer()
    with patch.object(api.store.identities, "noted_issuer", side_effect=Unavailable("Down.")):
        assert (
            ok(api.post("/v1/players", {"name": "Ann", "id_token": issuers[0].token("42")}))["id"] == earlier
        )


def test_an_earlier_identity_cannot_be_linked_to_another_player(api, ann, operator, earlier):
    def link(player_id):
        body, headers = {"external_id": "42"}, {"Tricklog-Player": player_id}
        return operator.post("/v1/players/me/identity", body, headers=headers)

    refused(link(ann.id), 409, "identity_in_use")
    assert ok(link(earlier))["id"] == earlier


def test_a_backup_says_which_issuer_that_was(api, issuers, by_token, earlier, redis_server, tmp_path):
    old, new = issuers
    by_token(old)
    save(api.services, tmp_path / "backup", pytest.fail)
    redis_server.client.flushall()
    api.store.identities.first_issuer(new.url)  # A server was started on the empty store.
    with open_backup(tmp_path / "backup", FEATURES) as backup:
        restore(api.services, backup, pytest.fail)
    assert by_token(new) != earlier == by_token(old)
