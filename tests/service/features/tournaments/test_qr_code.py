"""The QR code is of the tournament's own link, on this server."""

import pytest
import segno

from tests.service.features.tournaments.club import of, tournament_by
from tests.support.api import ok, refused

HOST = {"Host": "cards.example"}


@pytest.mark.parametrize("origin", [None, "https://cards.example", "https://cards.example:8443"])
def test_the_link_has_the_scheme_and_port_that_a_proxy_hid(api, origin):
    tournament = tournament_by(api.sign_up())
    code = ok(api.get(of(tournament, "/qr-code"), HOST, **({"origin": origin} if origin else {})))
    assert code["link"] == f"{origin or 'http://cards.example'}/#/tournament/{tournament['id']}"
    within_margin = [bytearray(map(int, row[4:-4])) for row in code["rows"][4:-4]]
    assert within_margin == list(segno.make_qr(code["link"], error="m").matrix)


@pytest.mark.parametrize("origin", ["https://other.example", "https://cards.example/other", "hello"])
def test_it_is_of_no_other_link(api, origin):
    tournament = tournament_by(api.sign_up())
    answer = api.get(of(tournament, "/qr-code"), HOST, origin=origin)
    assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (422, "/origin")
    refused(api.get("/v1/tournaments/nothing/qr-code"), 404, "not_found")
