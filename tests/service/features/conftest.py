"""Here the API has both keys, and its answers are held to the specification."""

import pytest

from tests.service.api.conformance import check_answer
from tests.support.api import OPERATOR_KEY, READER_KEY


@pytest.fixture
def api_with(api_with):
    def make(**settings):
        usual = {"operator_key": OPERATOR_KEY, "reader_key": READER_KEY}
        api = api_with(**usual | settings)
        api.http.event_hooks["response"].append(check_answer)
        return api

    return make
