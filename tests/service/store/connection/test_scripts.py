"""A script that would lose something by stopping half way cannot fail after its first write."""

import re
from collections import Counter
from contextlib import closing

import pytest
import redis

from service.store import keys
from service.store.connection.scripts import Script, script_names, source_of
from tests.support.api import Api, ok
from tests.support.redis_server import RedisServer

HOOK = {"webhook_url": "https://backend.example/", "webhook_secret": "unused, since no worker runs"}
SCRIPTS = [name for name in script_names() if source_of(name).startswith("#!")]
WHOLE_OR_NOTHING = {
    Script(name).forms[0][0]: name
    for name in (
        *("games/append", "games/evict", "limits/take_quota"),
        *("players/save_player", "players/delete_player", "replays/request_replay"),
    )
}


@pytest.fixture(scope="module")
def _server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def server(_server):
    yield _server
    allow(_server)
    _server.client.flushall()


def allow(server, *but):
    server.client.execute_command("ACL", "SETUSER", "default", "~*", "&*", "+@all", *but)


def writes(server):
    return server.client.info("persistence")["rdb_changes_since_last_save"]


def commands_of(text):
    return set(re.findall(r"redis\.call\('(\w+)'", text))


def test_every_lua_file_declares_its_flags_or_is_included():
    """Without `#!lua`, Redis finds that it is read-only or full only once the script is under way."""
    for name in set(script_names()) - set(SCRIPTS):
        assert any(source_of(name) in source_of(script) for script in SCRIPTS), name


def test_no_script_fails_for_a_wake_up_that_is_refused():
    assert [name for name in SCRIPTS if "PUBLISH" in commands_of(source_of(name))] == []


def test_the_scripts_of_a_real_game_write_all_or_nothing_whatever_is_in_their_way(server):
    tried, client = Counter(), server.client

    def attempt(text, names, arguments, rule=None, foreign=None):
        saved = {name: client.dump(name) for name in names}
        if foreign:
            client.delete(foreign)
            client.rpush(foreign, "")
        allow(server, *([rule] if rule else []))
        before = writes(server)
        try:
            client.eval(text, len(names), *names, *arguments)
        except redis.ResponseError as error:
            assert writes(server) == before, (WHOLE_OR_NOTHING[text], rule, foreign, error)
        allow(server)
        client.delete(*names)
        for name, value in saved.items():
            if value:
                client.restore(name, 0, value)

    with closing(Api(server.url, rate_limits=True, **HOOK)) as api:
        run, run_all = api.store.client.run, api.store.client.run_all

        def try_every_fault(script, names, arguments):
            text = script.forms[0][0]
            if text in WHOLE_OR_NOTHING and tried[text, len(names)] < 3:
                tried[text, len(names)] += 1
                for rule in ("resetchannels", *(f"-{command}" for command in commands_of(text.decode()))):
                    attempt(text, names, arguments, rule=rule)
                for name in names:
                    attempt(text, names, arguments, foreign=name)

        def run_one(script, names, arguments=(), *more, **options):
            try_every_fault(script, names, arguments)
            return run(script, names, arguments, *more, **options)

        def run_many(script, calls):
            for call in calls:
                try_every_fault(script, *call)
            return run_all(script, calls)

        api.store.client.run, api.store.client.run_all = run_one, run_many
        ann = api.sign_up()
        game = ok(ann.post("/v1/games", {"variant": "spades", "options": {"deals": 1}}, key="k"), 201)
        assert api.play(game, ann)["status"] == "finished"
        api.replay(ok(ann.post("/v1/replays", {"game_id": game["id"]}, key="r"), 202))
        api.store.handover.evict([api.store.games.load(game["id"])], api.store.clock.now())
        ok(ann.delete("/v1/players/me"), 204)
    assert {text for text, _ in tried} == WHOLE_OR_NOTHING.keys()


@pytest.mark.parametrize(("rule", "status"), [("resetchannels", 201), ("-set", 503)])
def test_three_tries_with_one_key_make_one_game_when_the_acl_is_narrowed(server, rule, status):
    with closing(Api(server.url)) as api:
        ann = api.sign_up()
        allow(server, rule)
        for _ in range(3):
            assert ann.post("/v1/games", {"variant": "spades"}, key="k").status_code == status
        allow(server)
        ok(ann.post("/v1/games", {"variant": "spades"}, key="k"), 201)
    assert len(server.client.keys(keys.pattern("log"))) == 1
