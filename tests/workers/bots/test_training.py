"""The command that trains the policy."""

import numpy as np
import pytest
from click.testing import CliRunner

from workers.bots.kernel.weights import read_net
from workers.bots.training.__main__ import main
from workers.bots.training.course import COURSES


@pytest.mark.slow
@pytest.mark.long
def test_weights_are_written_only_when_they_play_measurably_better(tmp_path):
    path = tmp_path / "weights.npz"

    def train(*options):
        return CliRunner().invoke(main, ["whist", "--weights", str(path), *options])

    assert train("--deals", "4000").exit_code == 0
    learnt = path.read_bytes()
    trained = np.flatnonzero(read_net(path)["weights"].any(axis=(1, 2, 3)))
    assert list(trained) == list(range(COURSES["whist"].banks.start, COURSES["whist"].banks.stop))

    idle = train("--deals", "200", "--rate", "0")
    assert (idle.exit_code, path.read_bytes()) == (1, learnt)
    assert "+0.00 ± 0.00" in idle.output
