"""The page of a server with TRICKLOG_ANONYMOUS=off."""

import pytest
from playwright.sync_api import expect

from tests.support.api import over_http
from tests.support.serving import Server

pytestmark = pytest.mark.slow


def test_a_newcomer_gives_a_name_and_then_sees_the_link_and_the_lobby(visit, tmp_path):
    with Server(tmp_path, workers=0, env={"TRICKLOG_ANONYMOUS": "off"}) as server:
        ann = over_http(server.url).sign_up("Ann")
        game = ann.create(seats="me open open open")
        ann.create(seats="me open open open", visibility="public")
        invited, passing = visit(url=server.url), visit(url=server.url)
        for visitor in (invited, passing):
            visitor.expects_failed_requests("401")

        invited.open(f"game/{game['id']}?invite={game['invite']}").button("Set your name").click()
        invited.give_name("Ben")
        invited.button("Take a seat").click()
        invited.button("Leave the table").wait_for()

        tables = passing.open().page.get_by_role("region", name="Public tables")
        passing.button("Play").wait_for()
        expect(tables).to_be_hidden()
        passing.button("Set your name").click()
        passing.give_name("Cy")
        expect(tables).to_contain_text("Ann")
        assert passing.find("body").get_attribute("data-told") is None

        for visitor in (invited, passing):
            visitor.page.close()
        ann.http.close()
