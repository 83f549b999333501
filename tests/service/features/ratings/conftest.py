import pytest


@pytest.fixture
def api_with(api_with, database_url):
    """On each kind of database in turn."""
    return api_with
