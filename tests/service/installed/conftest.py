from contextlib import contextmanager

import pytest

from domain import variants
from tests.service.installed.duel import DUEL
from tests.support.api import OPERATOR_KEY


@pytest.fixture(autouse=True)
def uninstalled(monkeypatch):
    """Duel is installed, except within this."""
    monkeypatch.setitem(variants.VARIANTS, "duel", DUEL)

    @contextmanager
    def uninstalled():
        variants._rules.cache_clear()
        with monkeypatch.context() as patch:
            patch.delitem(variants.VARIANTS, "duel")
            yield

    yield uninstalled
    variants._rules.cache_clear()


@pytest.fixture
def api_with(api_with):
    return lambda **settings: api_with(operator_key=OPERATOR_KEY, **settings)
