"""The policy's weights, which `python -m workers.bots.training` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from workers.bots.kernel.layout import NET, Record

WEIGHTS = Path(__file__).with_name("weights.npz")
_CACHE_LINE = 64


def blank_net() -> Record:
    """Placed so that no row of weights straddles more cache lines than it must."""
    space = np.zeros(NET.itemsize + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return space[start : start + NET.itemsize].view(NET)[0]


def read_net(path: Path) -> Record:
    net = blank_net()
    with np.load(path) as stored:
        net["weights"] = stored["weights"]
    return net


def write_net(net: Record, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, weights=net["weights"])


@cache
def trained_net() -> Record:
    return read_net(WEIGHTS)
