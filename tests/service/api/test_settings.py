import sys
import zoneinfo
from ipaddress import ip_network

import pytest

from domain.visibility.webhooks import WEBHOOK_TYPES
from service.settings import NAMES, Settings, SettingsError, misspelt

HOOK = {"TRICKLOG_WEBHOOK_URL": "https://example.com/hook", "TRICKLOG_WEBHOOK_SECRET": "whsec_" + "QUJD" * 8}


def test_with_nothing_set_the_defaults_are_those_of_the_contract():
    settings = Settings.from_env({"TRICKLOG_MAX_GAMES": " ", "TRICKLOG_OPERATOR_KEY": ""})
    assert (settings.max_games, settings.keep_days, settings.min_replicas) == (250, None, 0)
    assert (settings.signup_open, settings.rate_limits, settings.operator_key) == (True, True, None)


def test_settings_are_read_as_people_write_them():
    settings = Settings.from_env(
        {
            "TRICKLOG_OPERATOR_KEY": "k" * 24 + "\n",
            "TRICKLOG_SIGNUP": "Closed",
            "TRICKLOG_RATE_LIMITS": "OFF",
            "TRICKLOG_MAX_GAMES": " 3 ",
            "TRICKLOG_CORS_ORIGINS": "https://Cards.example/, http://localhost:5173",
        }
    )
    assert (settings.operator_key, settings.signup_open) == ("k" * 24, False)
    assert (settings.rate_limits, settings.max_games) == (False, 3)
    assert settings.cors_origins == ("https://cards.example", "http://localhost:5173")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TRICKLOG_OPERATOR_KEY", "hunter2"),
        ("TRICKLOG_OPERATOR_KEY", "hunter2-é" * 4),
        ("TRICKLOG_SIGNUP", "closed"),
        ("TRICKLOG_SIGNUP", "shut"),
        ("TRICKLOG_RATE_LIMITS", "0"),
        ("TRICKLOG_MAX_GAMES", "0"),
        ("TRICKLOG_MAX_GAMES", "many\nmore"),
        ("TRICKLOG_KEEP_DAYS", "1.5"),
        *(("TRICKLOG_TIME_ZONE", zone) for zone in ("Europe/Londn", "Europe", "+01:00", "localtime")),
        ("TRICKLOG_MIN_REPLICAS", "-1"),
        ("TRICKLOG_CORS_ORIGINS", "example.com"),
        ("TRICKLOG_CORS_ORIGINS", "https://*.example.com"),
        ("TRICKLOG_CORS_ORIGINS", "https://example.com/app"),
        ("TRICKLOG_TRUSTED_PROXIES", "nginx"),
        ("TRICKLOG_TRUSTED_PROXIES", "none 10.0.0.1"),
        ("TRICKLOG_OIDC_TOKEN_SECONDS", "-1"),
        ("TRICKLOG_OIDC_TOKEN_SECONDS", "1d"),
        ("TRICKLOG_BACKEND_ISSUER", "login.example"),
        ("TRICKLOG_BACKEND_ISSUER", "http://login.example"),
        ("TRICKLOG_WEBHOOK_ALLOW_HTTP", "yes"),
        ("TRICKLOG_WEBHOOK_URL", ""),
        ("TRICKLOG_WEBHOOK_URL", "ftp://hunter2@example.com"),
        ("TRICKLOG_WEBHOOK_SECRET", ""),
        ("TRICKLOG_WEBHOOK_SECRET", "whsec_hunter2"),
        ("TRICKLOG_WEBHOOK_SECRET", "hunter2A" * 8),
        ("TRICKLOG_WEBHOOK_SECRET", HOOK["TRICKLOG_WEBHOOK_SECRET"] + " whsec_hunter2"),
        ("TRICKLOG_WEBHOOK_EVENTS", "game.ended turn.wating"),
        ("TRICKLOG_NUDGE_SECONDS", "-1"),
    ],
)
def test_a_wrong_setting_is_refused_by_name_in_one_line_with_no_secret(name, value):
    with pytest.raises(SettingsError, match=name) as caught:
        Settings.from_env(HOOK | {name: value})
    assert "\n" not in str(caught.value)
    assert "hunter2" not in str(caught.value)


def test_a_time_zone_is_read_as_typed_where_the_system_has_no_zones():
    zoneinfo.reset_tzpath([])
    try:
        name = Settings.from_env({"TRICKLOG_TIME_ZONE": " america/new york"}).time_zone
        assert zoneinfo.ZoneInfo.no_cache(name).key == "America/New_York"
    finally:
        zoneinfo.reset_tzpath()


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1", "127.0.0.2:80", "[::1]:9000"])
def test_a_webhook_may_go_over_plain_http_to_this_machine(host):
    url = f"http://{host}/hook"
    assert Settings.from_env(HOOK | {"TRICKLOG_WEBHOOK_URL": url}).webhook_url == url


@pytest.mark.parametrize(
    "host", ["example.com", "10.0.0.5", "backend:9000", "localhost.example", "localhost:hunter2@example.com"]
)
def test_a_webhook_goes_over_plain_http_to_another_machine_only_if_that_is_allowed(host):
    env = HOOK | {"TRICKLOG_WEBHOOK_URL": f"http://{host}/hook"}
    with pytest.raises(SettingsError, match="TRICKLOG_WEBHOOK_ALLOW_HTTP=on") as caught:
        Settings.from_env(env)
    assert host not in str(caught.value)
    assert Settings.from_env(env | {"TRICKLOG_WEBHOOK_ALLOW_HTTP": "on"}).webhook_url == f"http://{host}/hook"


def test_every_webhook_but_the_start_of_a_turn_is_sent_unless_some_are_named():
    assert set(WEBHOOK_TYPES) - set(Settings.from_env(HOOK).webhook_events) == {"turn.started"}
    named = Settings.from_env(HOOK | {"TRICKLOG_WEBHOOK_EVENTS": "turn.started, game.ended"})
    assert named.webhook_events == ("turn.started", "game.ended")


@pytest.mark.parametrize(("given", "seconds"), [("", 86_400), ("0", 0), ("31536000", 31_536_000)])
def test_a_token_from_a_sign_in_lasts_a_day_unless_the_setting_says_otherwise(given, seconds):
    assert Settings.from_env({"TRICKLOG_OIDC_TOKEN_SECONDS": given}).oidc_token_seconds == seconds


@pytest.mark.parametrize("issuer", [None, "https://login.example", "http://127.0.0.1:9000"])
def test_the_backends_issuer_needs_no_other_setting(issuer):
    assert Settings.from_env({"TRICKLOG_BACKEND_ISSUER": issuer or ""}).backend_issuer == issuer


def test_the_gateway_is_that_of_the_default_route_if_there_is_one(tmp_path, monkeypatch):
    def trusted():
        return Settings.from_env({"TRICKLOG_TRUSTED_PROXIES": "gateway, 10.0.0.0/8"}).trusted_proxies

    def route(*addresses):
        numbers = (int.from_bytes(bytes(map(int, each.split("."))), sys.byteorder) for each in addresses)
        return "eth0\t{:08X}\t{:08X}\t0003\t0\t0\t0\t{:08X}\t0\t0\t0\n".format(*numbers)

    monkeypatch.setattr("service.settings._ROUTES", routes := tmp_path / "route")
    assert trusted() == (ip_network("10.0.0.0/8"),)
    routes.write_text(
        "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
        + route("0.0.0.0", "172.18.0.1", "0.0.0.0")
        + route("192.0.2.0", "172.18.0.9", "255.255.255.0")
    )
    assert trusted() == (ip_network("172.18.0.1"), ip_network("10.0.0.0/8"))


def test_settings_print_with_no_secret():
    secrets = {"TRICKLOG_OPERATOR_KEY": "hunter2" * 4, "REDIS_URL": "redis://:hunter2@localhost"}
    printed = repr(Settings.from_env(HOOK | secrets))
    assert not any(secret in printed for secret in ("hunter2", "whsec_", "/hook"))


def test_a_misspelt_name_gets_a_warning_and_no_other_does():
    others = {"TRICKLOG_TOKEN": "", "PATH": "", **dict.fromkeys(NAMES, "")}
    (warning,) = misspelt(others | {"TRICKLOG_SIGN_UP": "closed"})
    assert warning == '"TRICKLOG_SIGN_UP" is not a setting, and is ignored. Did you mean TRICKLOG_SIGNUP?'
