"""A stored game whose package has gone waits, whole, until it is back."""

import pytest

from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.admin.export import export
from service.admin.progress import unwatched
from service.features import FEATURES
from tests.service.api.scenes import at, finished, listed, move_on, through
from tests.service.features.challenges.entrants import challenge_by, of
from tests.service.history.endings import called_off, feed, statistics
from tests.support.api import ok, refused
from tests.support.sockets import LocalSocket

DAY = 86_400


def test_it_gets_a_503_that_names_it_and_breaks_nothing_else(api, ann, ben, operator, uninstalled):
    archived = api.play(ann.create("duel", rated=True), ann)
    api.hand_over()
    game, challenge, other = ann.create("duel"), challenge_by(ann, "duel"), called_off(ann)
    api.hand_over()
    api.wait(601)
    api.hand_over()
    move, results = {"type": "discard", "cards": game["hand"][:1]}, feed(operator)
    with uninstalled(), LocalSocket(api).hello(ann.token) as socket:
        answers = [
            ann.get(at(g, path)) for g in (game, archived) for path in ("", "/log", "/events", "/stream")
        ]
        answers += [
            ann.move(game, move),
            operator.post(at(game, "/end"), {}),
            ann.post(of(challenge, "/games")),
        ]
        problems = [refused(answer, 503, "unavailable") for answer in answers]
        problems += [answer["problem"] for answer in (socket.follow(game), socket.move(game, move))]
        assert {problem["detail"] for problem in problems} == {
            "The game duel is not installed on this server. Its tables are kept until it is back."
        }
        refused(ben.get(at(game)), 404, "not_found")

        assert listed(ann) == [other["id"]]
        socket.ask("follow_home")
        assert socket.next("home")["message"] == {"type": "ready"}
        assert feed(operator) == results
        assert [bool(result["log"]) for result in feed(operator, log="true")] == [False, True]
        assert statistics(ann)["variant"] == "spades"
        for path in ("/v1/challenges", "/v1/players/me/export", of(challenge, "/standings")):
            assert ann.get(path).status_code == 200


def test_no_timer_ends_it_and_its_time_begins_again_when_it_is_back(api, ann, uninstalled):
    game = ann.create("duel", idle_seconds=600)
    api.work(game)
    with uninstalled():
        api.wait(40 * DAY)
        api.work(game)
        assert api.due_at(game) > api.store.clock.now()
    for seconds, status in ((590, "playing"), (20, "abandoned")):
        api.wait(seconds)
        api.work(game)
        assert ann.view(game)["status"] == status


@pytest.mark.usefixtures("either_server")
def test_it_is_kept_past_its_time(api_with, uninstalled):
    api = api_with(keep_days=1)
    game = finished(api, ann := api.sign_up(), "duel")

    def pass_days():
        if api.services.has_database:
            api.services.recording.start()
        for _ in range(2):
            api.hand_over() if api.services.has_database else api.work(game)
            api.wait(2 * DAY)

    if api.services.has_database:
        api.hand_over()
    with uninstalled():
        pass_days()
    assert ann.view(game) == game
    pass_days()
    refused(ann.get(at(game)), 404, "not_found")


def test_it_comes_through_a_backup_a_restore_a_check_and_an_export(
    api, api_with, ann, redis_server, new_database, uninstalled, tmp_path
):
    rated = api.play(ann.create("duel", "me easy", rated=True), ann)
    called_off(ann)
    api.hand_over()
    unrecorded, running, _ = finished(api, ann, "duel"), ann.create("duel"), challenge_by(ann, "duel")
    running, games, rating = move_on(ann, running), listed(ann), statistics_of_duel(ann)
    complaints = []
    with uninstalled():
        save(api.services, tmp_path / "backup", complaints.append)
        redis_server.client.flushall()
        api = api_with(database_url=new_database("sqlite"))
        with open_backup(tmp_path / "backup", FEATURES, unwatched) as backup:
            restore(api.services, backup, complaints.append)
        ann = through(api, ann)
        refused(ann.get(at(running)), 503, "unavailable")
        assert check(api.services, complaints.append).differed == []
        done = export(api.services, tmp_path / "export", 0, None, unwatched)
        assert (done.lines, done.deleted, done.not_installed) == (1, 0, {"duel": 1})
    assert complaints == ["The game duel: it is not installed, so its tables could not be checked"]

    assert (listed(ann), statistics_of_duel(ann)) == (games, rating)
    assert [ann.view(game) for game in (rated, unrecorded, running)] == [rated, unrecorded, running]
    assert api.due_at(running) <= api.store.clock.now()
    assert api.play(running, ann)["status"] == "finished"
    api.hand_over()
    assert (statistics_of_duel(ann)["games"], check(api.services, print).bad) == (3, 0)


def statistics_of_duel(player):
    return ok(player.get("/v1/players/me/stats"))["items"][-1]
