from ipaddress import ip_network

import pytest

from service.api.client_address import client_address
from service.settings import Settings
from tests.support.api import ok, refused

PROXIES = (ip_network("10.0.0.0/8"), ip_network("fd00::/8"))


def address(peer, forwarded=None, proxies=PROXIES):
    header = {"HTTP_X_FORWARDED_FOR": forwarded} if forwarded else {}
    return client_address({"REMOTE_ADDR": peer, **header}, proxies)


def test_the_header_is_believed_only_from_a_trusted_proxy():
    assert address("10.0.0.1", "203.0.113.7") == "203.0.113.7"
    assert address("192.0.2.1", "203.0.113.7") == "192.0.2.1"
    assert address("10.0.0.1", "203.0.113.7", proxies=()) == "10.0.0.1"


@pytest.mark.parametrize(
    ("setting", "trusted"),
    [("", ["127.0.0.1", "::1", "::ffff:127.0.0.1"]), ("None", []), ("10.0.0.0/8", ["10.0.0.1"])],
)
def test_only_this_machine_is_trusted_unless_the_setting_says_otherwise(setting, trusted):
    proxies = Settings.from_env({"TRICKLOG_TRUSTED_PROXIES": setting}).trusted_proxies
    peers = ("127.0.0.1", "::1", "::ffff:127.0.0.1", "10.0.0.1", "172.18.0.1", "192.0.2.1")
    assert [peer for peer in peers if address(peer, "203.0.113.7", proxies) == "203.0.113.7"] == trusted


def test_what_a_client_put_in_the_header_itself_is_passed_over():
    assert address("10.0.0.1", "198.51.100.1, 10.9.9.9, 203.0.113.7, 10.0.0.2") == "203.0.113.7"


@pytest.mark.parametrize("forwarded", [None, "unknown", "203.0.113.7, ", "203.0.113.7, " + "9" * 5000])
def test_a_hop_that_is_no_address_leaves_the_proxys_own(forwarded):
    assert address("10.0.0.1", forwarded) == "10.0.0.1"


@pytest.mark.parametrize("written", ["203.0.113.7:51234", "::ffff:203.0.113.7", "[::ffff:203.0.113.7]:443"])
def test_one_address_is_one_caller_however_it_is_written(written):
    assert address("::ffff:10.0.0.1", written) == "203.0.113.7"


def test_the_addresses_of_one_ipv6_network_are_one_caller():
    assert (
        address("2001:db8:0:1::5") == address("fd00::1", "[2001:db8:0:1:ffff::9]:80") == "2001:db8:0:1::/64"
    )
    assert address("2001:db8:0:2::5") == "2001:db8:0:2::/64"


def test_a_made_up_header_escapes_no_limit(api_with):
    api = api_with(rate_limits=True, limits={"signups": 1}, trusted_proxies=())
    ok(api.post("/v1/players", {"name": "Ann"}, headers={"X-Forwarded-For": "203.0.113.1"}), 201)
    again = api.post("/v1/players", {"name": "Ann"}, headers={"X-Forwarded-For": "203.0.113.2"})
    refused(again, 429, "rate_limited")
