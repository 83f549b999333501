"""Where compiled code is kept. Loading it runs it, so it must be the user's own."""

import os
import random
import tempfile
import threading
from unittest.mock import MagicMock, Mock

import pytest

from tests.support.tables import Table
from tests.workers.bots.positions import decisions
from workers.bots import warm_up
from workers.bots.kernel import compiling, playouts, worlds
from workers.runtime import worker

pytestmark = pytest.mark.slow


def double(number):
    return 2 * number


def loaded():
    function = compiling.entry(double)
    compiling.load(function, 1)
    assert function(21) == 42
    return function


@pytest.fixture
def shared(tmp_path, monkeypatch):
    """The place in a shared temporary folder, where neither the package nor the home can be written to."""
    (tmp_path / "file").touch()
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file" / "home"))
    monkeypatch.setattr(compiling, "__file__", str(tmp_path / "package" / "compiling.py"))
    (tmp_path / "package").mkdir()
    (tmp_path / "package" / "__pycache__").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    compiling.cache_folder.cache_clear()
    yield tmp_path / f"tricklog-kernel-{os.getuid()}"
    compiling.cache_folder.cache_clear()


def test_the_last_resort_is_a_private_temporary_folder(shared):
    assert not loaded().stats.cache_hits
    assert loaded().stats.cache_hits
    assert list(shared.rglob("*.nbc"))
    assert shared.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("fault", ["open to all", "a link", "another user's"])
def test_a_folder_that_someone_else_could_fill_is_not_used(shared, fault, monkeypatch):
    if fault == "open to all":
        shared.mkdir()
        shared.chmod(0o777)
    elif fault == "a link":
        shared.symlink_to(shared.parent / "package")
    else:
        uid = os.getuid() + 1
        shared.with_name(f"tricklog-kernel-{uid}").mkdir(mode=0o700)
        monkeypatch.setattr(os, "getuid", lambda: uid)
    loaded()
    assert compiling.cache_folder() is None
    assert not list(shared.parent.rglob("*.nbc"))


def test_a_damaged_cache_is_replaced(shared):
    loaded()
    for path in shared.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:20])
    assert not loaded().stats.cache_hits
    loaded()
    assert loaded().stats.cache_hits


def test_a_change_to_any_kernel_file_starts_a_new_cache(shared):
    before = compiling.cache_folder()
    (shared.parent / "package" / "moves.py").write_text("changed = True")
    compiling.cache_folder.cache_clear()
    assert compiling.cache_folder() != before


@pytest.mark.parametrize(("lane", "loads"), [("turns", False), ("search", True), ("replays", False)])
def test_only_the_search_lane_loads_the_kernel_before_it_takes_a_job(lane, loads, monkeypatch):
    class FirstThread(Exception):
        pass

    warming = Mock()
    monkeypatch.setattr(worker.bots, "warm_up", warming)
    monkeypatch.setattr(threading.Thread, "start", Mock(side_effect=FirstThread))
    with pytest.raises(FirstThread):
        worker.work(lane, MagicMock(), threading.Event())
    assert warming.called == loads


def test_nothing_is_compiled_during_a_turn():
    warm_up()
    for variant in ("spades", "hearts"):
        assert list(decisions(Table(variant, options={"deals": 1}), "strong", random.Random(1)))
    for function in (playouts.retrace, playouts.first_thoughts, playouts.try_moves, worlds.sample):
        assert len(function.signatures) == 1
        assert function.targetoptions["nogil"]
