"""A guest and their external id lie in different partitions, so a link takes several steps."""

import pytest

from domain.visibility import Profile
from service.app.accounts.identity import Identity
from service.app.accounts.sign_in import SignIn
from service.app.accounts.tokens import Tokens
from service.app.auth import Caller
from service.settings import Settings
from service.store import keys
from service.store.admin.bulk import Bulk
from service.store.admin.repair import Repair
from service.store.players.records import Token
from tests.service.api.scenes import at_once

EXTERNAL = keys.derived_id("backend", "user-1")


@pytest.fixture
def guest(store):
    def make():
        far = (keys.partition_of(EXTERNAL) + 32) % 64
        id_ = keys.new_id(near=f"{far:02x}")
        return store.players.create(id_, Profile("Ann"), Token(id_, "digest", 1))

    return make


def signed_in(store):
    sign_in = SignIn(store, Settings(), Tokens(store, Settings()))
    return sign_in.sign_up(Caller(operator=True), Profile("New"), identity=Identity("user-1")).player.id


def test_a_link_is_found_checked_restored_and_deleted(store, guest):
    ann = guest()
    assert store.identities.link(ann, EXTERNAL) == "linked"
    assert store.identities.find(EXTERNAL) == signed_in(store) == ann
    assert not Repair(store).external(EXTERNAL) and not Repair(store).external(EXTERNAL, ann)
    store.client.call("DEL", keys.external(EXTERNAL))
    assert Repair(store).external(EXTERNAL, ann) and store.identities.find(EXTERNAL) == ann
    saved = Bulk(store).player(ann)
    store.players.delete(ann)
    assert store.identities.entry(EXTERNAL) is None
    Bulk(store).put_player(saved)
    assert store.identities.find(EXTERNAL) == ann


def test_of_several_at_once_one_is_linked(store, guest):
    guests = [guest() for _ in range(4)]
    outcomes = at_once(*[lambda id_=id_: store.identities.link(id_, EXTERNAL) for id_ in guests])
    assert sorted(outcomes) == ["linked", "taken", "taken", "taken"]
    ann, externals = guest(), [keys.derived_id(str(number)) for number in range(4)]
    outcomes = at_once(*[lambda each=each: store.identities.link(ann, each) for each in externals])
    assert sorted(outcomes) == ["has_another", "has_another", "has_another", "linked"]
    assert [store.identities.entry(each) for each in externals].count(None) == 3


def test_a_sign_in_finishes_a_link_that_was_broken_off(store, guest):
    ann = store.identities.claim(EXTERNAL, guest())
    assert store.identities.find(EXTERNAL) is None
    assert signed_in(store) == ann == store.identities.find(EXTERNAL)


def test_an_entry_that_a_deletion_left_behind_is_in_nobodys_way(store, guest):
    gone = store.identities.claim(EXTERNAL, keys.new_id())
    new = signed_in(store)
    assert gone != new == store.identities.find(EXTERNAL)
    store.players.delete(new)
    store.identities.claim(EXTERNAL, gone)
    ann = guest()
    assert store.identities.link(ann, EXTERNAL) == "linked" and store.identities.find(EXTERNAL) == ann
    store.players.delete(ann)
    store.identities.claim(EXTERNAL, keys.new_id())
    assert Repair(store).external(EXTERNAL) and store.identities.entry(EXTERNAL) is None


def test_changes_and_expiry_work_on_every_store(store, guest):
    ann = guest()
    store.players.change(ann, lambda _: {"banned_until": 5, "ban_reason": "é", "metadata": '{"a": "é"}'})
    assert store.players.change(ann, lambda _: {"name": "Annie"}) == store.players.load([ann])[ann]
    for name, banned_at, found in (("ANNI", None, [ann]), ("", 4, [ann]), ("", 5, [])):
        assert [at[-24:] for at in store.directory.newest(name, banned_at, None, 9)] == found
    assert store.directory.signups([0, 1, 2]) == [0, 1]
    assert store.players.load([ann])[ann].metadata == {"a": "é"}
    brief, later = Token("a", "a", 10, "read play", 20), Token("b", "b", 20)
    assert store.players.add_token(ann, brief, 2) == "stored"
    assert store.players.holder(ann, "a") == (Profile("Annie"), (5, "é"), brief)
    assert store.players.add_token(ann, Token("c", "c", 19), 2) == "full"
    assert store.players.add_token(ann, later, 2) == "stored"
    assert [token.digest for token in store.players.tokens(ann)] == ["digest", "b"]
