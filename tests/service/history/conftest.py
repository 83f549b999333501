"""Here the API has a database, of each kind in turn, and its answers are held to the specification."""

import pytest

from tests.service.api.conformance import check_answer
from tests.support.api import OPERATOR_KEY


@pytest.fixture
def api_with(api_with, database_url):
    def make(**settings):
        api = api_with(**{"operator_key": OPERATOR_KEY} | settings)
        api.http.event_hooks["response"].append(check_answer)
        return api

    return make
