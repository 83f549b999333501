"""However a deletion goes, the player leaves a challenge, the ranks close up, and no percent moves."""

from unittest.mock import patch

import pytest

from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.app.ended.recording import HOUSEKEEPING
from service.features import FEATURES
from service.features.challenges.entrants import Entrants
from service.features.challenges.repository import ChallengeRepository
from service.history.database import DatabaseDown
from service.store.errors import Unavailable
from tests.service.api.scenes import pages, through
from tests.service.features.challenges.entrants import (
    begin,
    board,
    call_off,
    catch_up,
    challenge_by,
    column,
    of,
    on_both_databases,
    standings,
)
from tests.service.features.challenges.feed_filler import record
from tests.service.history.endings import sql
from tests.support.api import Api, ok
from tests.support.redis_server import RedisServer

pytestmark = pytest.mark.slow


@pytest.fixture
def made(api, ann, ben, cat):
    """Ann is last, below Cat, Dan and Ben. So a first page of one row shows her rank, and not Ben."""
    made, dan = challenge_by(ben, boards=1, closes_in_seconds=600), api.sign_up("Dan")
    leads = {cat.id: [9], dan.id: [7], ben.id: [5], ann.id: [1]}
    for player_id in leads:
        ChallengeRepository(api.services.history.database).enter([(made["id"], player_id)])
    record(api, made, leads)
    catch_up(api)
    return made


def delete(player):
    ok(player.delete("/v1/players/me"), 204)


def own_rank(player, made):
    return standings(player, made, limit=1)["you"]["rank"]


def assert_ben_has_left(ann, made):
    left = [("Cat", 100), ("Dan", pytest.approx(200 / 3)), ("Ann", 0)]
    assert column(board(ann, made), "name", "percent") == left
    assert column(page := standings(ann, made), "name", "percent") == left
    assert column(page, "rank") == [1, 2, 3]


@on_both_databases
@pytest.mark.parametrize("closed", [False, True])
def test_the_ranks_close_up_also_for_one_who_never_sees_the_row(api, ann, ben, made, closed):
    api.wait(1000 * closed)
    assert own_rank(ann, made) == 4
    delete(ben)
    if not closed:
        catch_up(api)
    assert own_rank(ann, made) == 3
    assert_ben_has_left(ann, made)
    assert ok(ann.get(of(made)))["players"] == 3
    assert sql(api, f"SELECT * FROM player_challenges WHERE player_id = '{ben.id}'") == []
    assert not check(api.services, pytest.fail).rebuilt


@on_both_databases
def test_a_board_is_paged_with_no_gap_and_one_that_the_deletion_ended_stays_off(api, ann, ben, made):
    eve, fay, gus = map(api.sign_up, ("Eve", "Fay", "Gus"))
    call_off(eve, made), call_off(fay, made), begin(gus, made)
    delete(ben), delete(gus)
    catch_up(api)
    for rest in ("/standings", "/boards/1"):
        for limit in (1, 2, 3):
            names = [row["name"] for page in pages(ann, of(made, rest), limit=limit) for row in page]
            assert names[:2] + sorted(names[2:]) == ["Cat", "Dan", "Ann", "Eve", "Fay"]


def test_a_deletion_while_the_database_is_down_is_taken_in_by_a_worker(api, ann, ben, made):
    with patch.object(api.services.history.database, "write", side_effect=DatabaseDown("down")):
        delete(ben)
    api.services.recording.hand_over([HOUSEKEEPING])
    catch_up(api)
    assert (own_rank(ann, made), ok(ann.get(of(made)))["players"]) == (3, 3)


@pytest.mark.parametrize("read", [standings, board])
def test_a_deletion_that_was_cut_short_is_taken_in_by_the_first_reader(api, ann, ben, made, read):
    with patch.object(api.services.players, "_announce"):
        delete(ben)
    assert column(read(ann, made, limit=3), "name") == ["Cat", "Dan", "Ann"]
    catch_up(api)
    assert own_rank(ann, made) == 3


@on_both_databases
def test_a_check_mends_who_is_left_out(api, ann, ben, cat, made):
    delete(ben)
    sql(api, f"UPDATE deleted_entrants SET player_id = '{cat.id}'")
    catch_up(api)
    assert check(api.services, pytest.fail).rebuilt == {"listings": 2}
    assert own_rank(ann, made) == 3
    assert_ben_has_left(ann, made)


def test_a_restore_leaves_them_out(api, ann, ben, made, new_database, tmp_path):
    delete(ben)
    save(api.services, tmp_path / "backup", pytest.fail)
    with RedisServer() as redis, open_backup(tmp_path / "backup", FEATURES) as backup:
        copy = Api(redis.url, database_url=new_database("sqlite"))
        restore(copy.services, backup, pytest.fail)
        assert own_rank(through(copy, ann), made) == 3
        assert_ben_has_left(through(copy, ann), made)
        copy.close()


def test_a_deletion_during_an_outage_is_not_lost_to_a_worker_that_is_passing_on_a_ban(api, ann, ben, made):
    def deleted_meanwhile(*_):
        with patch.object(api.store.archive, "forget", side_effect=Unavailable):
            delete(ben)

    before = ok(ann.get(of(made)))["players"]
    api.store.pending_changes.add(ben.id)
    with patch.object(api.services.of(Entrants), "player_changed", deleted_meanwhile):
        api.services.players.keep_house(0)
    api.services.players.keep_house(0)
    assert ok(ann.get(of(made)))["players"] == before - 1
