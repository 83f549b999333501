"""The short fault run. `python -m benchmarks.faults` is the long one."""

import pytest

from tests.end_to_end.faults.failovers import Failovers
from tests.end_to_end.faults.run import FAULTS, fault_run

pytestmark = pytest.mark.slow


@pytest.mark.timeout(600)
@pytest.mark.long
def test_no_kind_of_fault_loses_or_doubles_a_move_stalls_a_game_or_brings_a_500(tmp_path):
    outcome = fault_run(tmp_path, faults=len(FAULTS["private"]), moves=150, tables=4, seed=1)
    assert outcome.ledger.findings() == []
    assert len(outcome.counts) == len(FAULTS["private"])
    assert outcome.ledger.earlier_feeds
    assert outcome.ledger.moves >= 150
    assert len(outcome.ledger.feed) == len(outcome.ledger.games) + len(outcome.ledger.decided)
    assert any(item["rated"] and item["voided"] for item in outcome.ledger.feed)
    assert "all sound" in outcome.checked and "no difference" in outcome.checked
    for victim in ("Redis", "The web server", "The turns worker"):
        assert f"{victim} was killed by signal 9" in outcome.output


# A Sentinel that a busy machine holds up for two seconds does nothing for the next thirty.
@pytest.mark.timeout(600)
def test_with_no_setting_neither_a_failover_nor_a_lost_replica_loses_an_answered_move(tmp_path):
    among = [Failovers.promote_a_replica, Failovers.kill_the_primary, Failovers.kill_a_replica]
    outcome = fault_run(
        tmp_path, faults=3, moves=30, tables=4, seed=2, postgresql=False, redis="sentinel", among=among
    )
    assert outcome.ledger.findings() == []
    assert "safe: a move is on every replica" in outcome.output and "so play goes on" in outcome.output
    assert "all sound" in outcome.checked
