"""A release's data folder, its backup and its PostgreSQL open here, answer as they did, and play on."""

import subprocess
from contextlib import closing, contextmanager
from dataclasses import asdict

import pytest

from service.features.webhooks.outbox import Outbox
from service.store.clock import Clock
from tests.service.api.scenes import at, events
from tests.service.history.endings import feed
from tests.support.api import OPERATOR_KEY, Api, a_legal_move, ok, over_http
from tests.support.redis_server import RedisServer
from tests.support.releases import BEFORE_DATABASE, WITH_DATABASE, recorded_part
from tests.support.serving import TRICKLOG, Server, environment, eventually

UNLIMITED = {"TRICKLOG_RATE_LIMITS": "off"}
WITH_KEY = UNLIMITED | {"TRICKLOG_OPERATOR_KEY": OPERATOR_KEY}
RUNNING = ("running spades", "running black_maria", "running dirty_lady", "running hearts")
ENDED_UNPACKED = ("just ended", "ben left", "everyone left")

before_database = pytest.mark.parametrize("release", BEFORE_DATABASE, ids=lambda release: release.name)
with_database = pytest.mark.parametrize("release", WITH_DATABASE, ids=lambda release: release.name)


def assert_answers_as_it_did(release, api, about="", dated=False, but=()):
    """`about` is a part of the paths to ask for, and `but` has parts of those to leave out."""
    answers = [
        then
        for then in release.answers()
        if about in then["path"]
        and then.get("dated", False) == dated
        and not any(part in then["path"] for part in but)
        # That of a rated match which is still waiting, and so names nobody now.
        and then["path"] != f"/v1/games/{release.has_database and release.games['quick match']}/log"
    ]
    assert answers
    for then in answers:
        now = release.caller(api, then["caller"]).get(then["path"])
        # A refusal's wording is free to change.
        body = then["body"] if then["status"] == 200 else {"code": then["body"]["code"]}
        found = (now.status_code, recorded_part(now.json(), body))
        assert found == (then["status"], body), f"{then['path']}, as {then['caller']}"


def assert_retries_are_recognised(release, api, dated=False):
    retries = [then for then in release.retries if then.get("dated", False) == dated]
    assert retries
    for then in retries:
        caller = release.caller(api, then.get("caller", "Ann"))
        again = caller.post(then["path"], then["body"], key=then["key"])
        assert recorded_part(ok(again, then["status"]), then["answer"]) == then["answer"], then["key"]
        assert again.headers["Idempotent-Replayed"] == "true"


def assert_support_finds_all(release, api):
    """The release kept no directory of players, and no list of the running games."""
    operator, found = release.caller(api, "operator"), []
    for name in release.tokens:
        if (me := release.caller(api, name).get("/v1/players/me")).is_success:
            named = ok(operator.get("/v1/players", name=me.json()["name"][:3].upper()))["items"]
            found += [player["created_at"] for player in named if player["id"] == me.json()["id"]] or [name]
    assert set(found) == {None}
    views = [operator.get(f"/v1/games/{id_}").json() for id_ in release.games.values()]
    running = {view["id"] for view in views if view["status"] in ("waiting", "playing")}
    assert {game["id"] for game in ok(operator.get("/v1/games", limit=200))["items"]} == running != set()


def has_finished(player, game):
    """Makes the player's move, if it is their turn."""
    view = player.view(game)
    if view["legal"]:
        ok(player.move(game, a_legal_move(view)))
    return view["status"] == "finished"


@before_database
def test_the_backup(release, api, redis_server, tricklog):
    tricklog(redis_server, "restore", release.backup)
    ann = release.caller(api, "Ann")
    assert_retries_are_recognised(release, api)
    assert_answers_as_it_did(release, api)
    assert f"Checked {len(release.games)} games" in tricklog(redis_server, "check")
    for name, trump in (("ended spades", "S"), ("running spades", "S"), ("running hearts", None)):
        game = {"id": release.games[name]}
        for shown in (ann.view(game), events(ann, game, type="deal_started")[0]):
            assert (shown["trump"], shown["turned"]) == (trump, None)

    for game in ({"id": release.games[name]} for name in RUNNING):
        assert not has_finished(ann, game)  # A worker would abandon it as idle, but for this move.
        assert api.play(game, ann)["status"] == "finished"


@pytest.mark.slow
@before_database
def test_the_data_folder(release, tmp_path):
    release.unpack_data_folder(tmp_path)
    running = [{"id": release.games[name]} for name in RUNNING]
    with Server(tmp_path, "--web", 1, workers=0, env=WITH_KEY) as server:
        api = over_http(server.url)
        ann = release.caller(api, "Ann")
        assert_support_finds_all(release, api)
        assert_retries_are_recognised(release, api)
        assert_answers_as_it_did(release, api)
        for game in running:
            assert not has_finished(ann, game)  # A worker would abandon it as idle, but for this move.

    with Server(tmp_path, "--web", 1, env=UNLIMITED) as server:
        api = over_http(server.url)
        ann = release.caller(api, "Ann")
        for game in running:
            eventually(lambda game=game: has_finished(ann, game), "the game to finish")
        # What was due is still due: the worker abandons an idle game, and packs the ended ones.
        eventually(lambda: ann.view({"id": release.games["waiting"]})["status"] == "abandoned")
        for name in ENDED_UNPACKED:
            assert_answers_as_it_did(release, api, about=release.games[name])

    assert_folder_is_sound(release, tmp_path)


def assert_folder_is_sound(release, folder):
    """Gives what `tricklog check` said."""
    check = subprocess.run(
        [*TRICKLOG, "check"], cwd=folder, env=environment(), capture_output=True, text=True
    )
    assert check.returncode == 0, check.stdout + check.stderr
    assert f"Checked {len(release.games)} games" in check.stdout
    return check.stdout


@contextmanager
def clock_as_it_stood(release):
    """Sets the clock of every service in this process to the moment at which the release answered."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Clock, "now", lambda _: release.now)
        yield


def recorded(release, caller, path):
    return next(
        then["body"] for then in release.answers() if (then["caller"], then["path"]) == (caller, path)
    )


def api_on(redis_url, database_url):
    return closing(Api(redis_url, database_url=database_url, operator_key=OPERATOR_KEY))


def assert_is_whole_as_of_then(release, api):
    """This comes first, since a request at today's date may close a challenge for good."""
    with clock_as_it_stood(release):
        assert_retries_are_recognised(release, api, dated=True)
        assert_answers_as_it_did(release, api, dated=True)
    for then in release.webhooks:
        assert recorded_part(asdict(Outbox(api.store.client).load(then["id"])), then) == then


def assert_is_whole_today(release, api, but=()):
    assert_retries_are_recognised(release, api)
    assert_answers_as_it_did(release, api, but=but)
    assert_support_finds_all(release, api)
    operator = release.caller(api, "operator")
    assert len(ok(operator.get("/v1/players", banned="true"))["items"]) == 1

    # The feed's entries stay as they were, but a game's own result has the newer fields from its log.
    forfeit = next(r for r in feed(operator) if "forfeited" in [seat["outcome"] for seat in r["seats"]])
    whole = ok(operator.get(f"/v1/games/{forfeit['game_id']}/result"))
    assert (forfeit["quick_match"], whole["quick_match"], bool(whole["started_at"])) == (None, False, True)
    assert [bool(s["forfeit_reason"]) for s in whole["seats"]] == [
        s["outcome"] == "forfeited" for s in whole["seats"]
    ]

    # No worker is running, so only the kept analysis can give this.
    kept = recorded(release, "Ann", f"/v1/replays/{release.replay}")
    request = {"game_id": release.games["ended oh_hell"], "analyse": True}
    again = ok(release.caller(api, "Ann").post("/v1/replays", request), 202)
    assert again["status"] == "done"
    assert recorded_part(again["analysis"], kept["analysis"]) == kept["analysis"] != []


def running_games(release):
    """Ann is to move in each: one game of each variant, and a challenge's board."""
    return [{"id": id_} for name, id_ in release.games.items() if name.startswith("running ")]


def assert_history_goes_on(release, api):
    """The running games and the one that was waiting follow the release's own results in the feed."""
    then = recorded(release, "operator", "/v1/results?limit=200")["items"]
    now = feed(release.caller(api, "operator"))
    assert recorded_part(now[: len(then)], then) == then
    assert [item["number"] for item in now] == list(range(1, len(now) + 1))
    new = {item["game_id"]: item for item in now[len(then) :]}
    assert new.keys() >= {game["id"] for game in running_games(release)}

    # Ann's rating goes on from where the release left it.
    rated = new[release.games["not recorded"]]["seats"][0]
    ratings = recorded(release, "Ann", "/v1/players/me/ratings?variant=spades")["items"]
    assert rated["rating_before"] == ratings[0]["rating"] != rated["rating_after"]

    # The release's rated games count in their season.
    ann, day = release.caller(api, "Ann"), ratings[0]["at"][:10]
    played = ok(ann.get("/v1/players/me/ratings", variant="spades"))["items"]
    own = ok(ann.get("/v1/leaderboards/spades", period="day", on=day))["you"]
    assert own["games"] == sum(each["at"].startswith(day) for each in played) > 1

    # These have now left Redis.
    for name in ("recorded", "recorded rated"):
        assert_answers_as_it_did(release, api, about=release.games[name])


def assert_plays_on(release, api):
    ann = release.caller(api, "Ann")
    for game in running_games(release):
        assert not has_finished(ann, game)  # A worker would abandon it as idle, but for this move.
        assert api.play(game, ann)["status"] == "finished"
    api.hand_over()
    api.wait(601)
    api.hand_over()
    assert not api.store.games.load(release.games["recorded"], archived=False)
    assert_history_goes_on(release, api)


def assert_nothing_was_wrong(release, report):
    assert f"Checked {len(release.games)} games" in report
    assert "all sound" in report and "no difference" in report, report


@with_database
@pytest.mark.slow
def test_the_backup_with_its_history(release, redis_server, new_database, tricklog):
    database = {"TRICKLOG_DATABASE_URL": (url := new_database("sqlite"))}
    with clock_as_it_stood(release):  # A restore leaves out the leaderboard's rows that have lapsed.
        tricklog(redis_server, "restore", release.backup, **database)
    with api_on(redis_server.url, url) as api:
        assert_is_whole_as_of_then(release, api)
        assert_is_whole_today(release, api, but=["/v1/replays/"])  # A backup holds no replays.
        assert_plays_on(release, api)
    assert_nothing_was_wrong(release, tricklog(redis_server, "check", **database))


@with_database
@pytest.mark.slow
def test_the_postgresql_database_and_its_redis(release, new_database, tricklog):
    url, redis = new_database("postgresql"), RedisServer()
    release.load_postgresql(url, redis.folder)
    with redis:
        with api_on(redis.url, url) as api:
            assert_is_whole_as_of_then(release, api)
            assert_is_whole_today(release, api)
            assert_plays_on(release, api)
        assert_nothing_was_wrong(release, tricklog(redis, "check", TRICKLOG_DATABASE_URL=url))


@pytest.mark.slow
@with_database
def test_the_data_folder_with_its_history(release, tmp_path):
    release.unpack_data_folder(tmp_path)
    env, running = WITH_KEY, running_games(release)
    with Server(tmp_path, "--web", 1, workers=0, env=env) as server:
        with api_on(server.redis_url, f"sqlite:///{server.data_dir}/redis/history.sqlite") as api:
            assert_is_whole_as_of_then(release, api)
        api = over_http(server.url)
        assert_is_whole_today(release, api)
        # An upgrade is no restore, so the feed's readers need not start again.
        assert ok(release.caller(api, "operator").get("/v1/results"))["epoch"] == release.epoch
        for game in running:
            # A worker would abandon it as idle, but for this move.
            assert not has_finished(release.caller(api, "Ann"), game)

    with Server(tmp_path, "--web", 1, env=env | {"TRICKLOG_ARCHIVE_AFTER_SECONDS": 1}) as server:
        api = over_http(server.url)
        ann = release.caller(api, "Ann")
        # Each round moves in every game, so that their bots answer at the same time.
        eventually(lambda: {has_finished(ann, game) for game in running} == {True}, "the games to finish")
        for game in (*running, {"id": release.games["not recorded"]}):
            eventually(lambda game=game: ok(ann.get(at(game, "/result")))["number"], "it to be recorded")
        # What was due is still due: the worker abandons an idle game, and archives the recorded ones.
        eventually(lambda: ann.view({"id": release.games["waiting"]})["status"] == "abandoned")
        with api_on(server.redis_url, f"sqlite:///{server.data_dir}/redis/history.sqlite") as inside:
            eventually(lambda: not inside.store.games.load(release.games["recorded"], archived=False))
        assert_history_goes_on(release, api)

    assert_nothing_was_wrong(release, assert_folder_is_sound(release, tmp_path))
