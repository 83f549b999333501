"""A tournament of an installed game, whose rules may fail and whose package may go."""

import pytest

from domain.levels import INSTALLED_LEVELS
from domain.variants import NotInstalled
from service.admin.check.inspection import check
from service.features.tournaments.upkeep import Upkeep
from tests.service.features.tournaments.club import (
    catch_up,
    entrants,
    of,
    play_round,
    read,
    standings,
    start,
    tables,
    tournament_by,
)
from tests.service.installed.duel import DuelRules
from tests.support.api import ok, refused


def raises(*_):
    raise KeyError("QS")


def test_it_waits_while_its_package_is_gone(api, ann, uninstalled):
    made = tournament_by(ann, "duel")
    deleted, *players = entrants(api, made, 5)
    with uninstalled():
        for answer in (ann.get(of(made)), ann.post(of(made, "/rounds")), ann.post(of(made, "/entries"))):
            assert "not installed" in refused(answer, 503, "unavailable")["detail"]
        assert ok(ann.get("/v1/tournaments"))["items"] == []
        ok(deleted.delete("/v1/players/me"), 204)
        with pytest.raises(NotInstalled):
            api.services.of(Upkeep).run(made["id"])
        assert check(api.services, [].append).not_installed == {"duel"}
    start(ann, made)
    play_round(api, made, players)
    assert standings(ann, made).keys() == {player.id for player in players}


def test_normal_plays_for_a_bot_whose_package_has_gone(api, ann, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(INSTALLED_LEVELS, "greedy", None)
        made = tournament_by(ann, "duel", level="greedy")
    players = entrants(api, made, 3)
    start(ann, made)
    assert [view["status"] for view in play_round(api, made, players)] == ["finished"] * 2


def test_a_table_that_cannot_be_dealt_holds_up_no_other(api, ann, monkeypatch):
    made, begin, broken = tournament_by(ann, "duel"), api.services.games.begin, []
    players = entrants(api, made, 6)

    def fail_at_the_first(game_id, created):
        broken.append(game_id)
        with monkeypatch.context() as patch:
            if game_id == broken[0]:
                patch.setattr(DuelRules, "choose_trump", raises)
            return begin(game_id, created)

    monkeypatch.setattr(api.services.games, "begin", fail_at_the_first)
    start(ann, made)
    assert len(play_round(api, made, players)) == 2
    assert read(ann, made)["rounds_scored"] == 1


def test_force_abandons_a_table_whose_rules_cannot_name_a_winner(api, ann, monkeypatch):
    made = tournament_by(ann, "duel", rounds=1)
    entrants(api, made, 2)
    start(ann, made)
    monkeypatch.setattr(DuelRules, "winners", raises)
    assert ok(ann.post(of(made, "/rounds"), {"force": True}))["status"] == "finished"
    catch_up(api, made)
    assert [table["status"] for table in tables(ann, made)] == ["abandoned"]
