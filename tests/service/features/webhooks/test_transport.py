"""Proxy and certificate variables. The receiver is also the proxy, and notes which it was taken for."""

import os
import ssl
import sys

import pytest

from service.features.webhooks.client import WebhookClient, _covers
from service.settings import SettingsError
from tests.service.features.webhooks.receiver import SECRET, Receiver
from tests.support.certificates import self_signed

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def env(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL"):
            monkeypatch.delenv(name)
    monkeypatch.setitem(sys.modules, "socksio", None)
    return lambda variables: [monkeypatch.setenv(*each) for each in variables.items()]


def send(receiver):
    return WebhookClient(receiver.url, SECRET).post("msg_1", "{}")


@pytest.mark.parametrize(
    ("variables", "proxied"),
    [
        ({"NO_PROXY": "localhost,fd00::/8"}, False),
        ({"HTTP_PROXY": "http://HERE", "NO_PROXY": "localhost,fd00::/8,[::1],[,a:b,<local>,,é..x"}, True),
        ({"HTTP_PROXY": "http://HERE", "NO_PROXY": "fd00::/8, 127.0.0.0/8"}, False),
        ({"http_proxy": " me:secret@HERE ", "HTTP_PROXY": "ftp://HERE"}, True),
        ({"HTTP_PROXY": "http://HERE", "NO_PROXY": "http://127.0.0.1"}, False),
        ({"HTTP_PROXY": "http://HERE", "NO_PROXY": "https://127.0.0.1"}, True),
        ({"ALL_PROXY": "http://HERE"}, True),
        ({"HTTP_PROXY": "http://HERE", "ALL_PROXY": "socks5://HERE"}, True),
        ({"ALL_PROXY": "socks://HERE", "no_proxy": "localhost,*"}, False),
        ({"HTTPS_PROXY": "ftp://HERE", "HTTP_PROXY": " "}, False),
        ({"SSL_CERT_FILE": "missing.pem", "SSLKEYLOGFILE": "missing/keys"}, False),
    ],
)
def test_only_what_applies_to_the_receiver_is_heeded(env, receiver, variables, proxied):
    env({name: value.replace("HERE", receiver.url.split("/")[2]) for name, value in variables.items()})
    assert send(receiver) is None
    assert [attempt.proxied for attempt in receiver.attempts] == [proxied]


@pytest.mark.parametrize(
    ("host", "covering", "others"),
    [
        (
            "api.cards.example",
            "api.cards.example cards.example .cards.example *.cards.example example:443 *",
            "ards.example x.api.cards.example example:80 ::/0 0.0.0.0/0 . :443",
        ),
        ("fd00::1", "fd00::/8 fd00:0::1 [fd00::1] [fd00::1]:443", "fe80::/10 ::1 10.0.0.0/8 [fd00::1]:1"),
        ("10.1.2.3", "10.1.2.3 10.0.0.0/8 10.1.2.9/24 10.1.2.3:443", "10.1.2.4 10.2.0.0/16 2.3.4 fd00::/8"),
    ],
)
def test_what_an_entry_of_no_proxy_covers(host, covering, others):
    entries = f"{covering} {others}".split()
    assert [entry for entry in entries if _covers(entry, host, 443)] == covering.split()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HTTPS_PROXY", "ftp://me:a-secret@127.0.0.1"),
        ("HTTPS_PROXY", "http://me:a-secret/@127.0.0.1"),
        ("https_proxy", "http://127.0.0.1:99999"),
        ("HTTPS_PROXY", "http://"),
        ("ALL_PROXY", "socks5://me:a-secret@127.0.0.1"),
        ("SSL_CERT_FILE", "missing.pem"),
        ("SSL_CERT_FILE", __file__),
        ("SSL_CERT_FILE", "."),
        ("SSL_CERT_DIR", "missing"),
        ("SSLKEYLOGFILE", "missing/keys"),
    ],
)
def test_what_cannot_work_is_named_and_not_quoted(env, name, value):
    env({name: value})
    with pytest.raises(SettingsError, match=f"^{name}: [^\n]+$") as refusal:
        WebhookClient("https://127.0.0.1/", SECRET)
    assert "a-secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "url", ["http://127.0.0.1:a-secret/", "http://xn--a-secret-/", "http://a\x01secret/"]
)
def test_a_url_that_cannot_be_used_is_refused_and_not_quoted(url):
    with pytest.raises(SettingsError, match=r"^TRICKLOG_WEBHOOK_URL: this is not a valid URL\.$"):
        WebhookClient(url, SECRET)


def test_a_receiver_with_its_own_authority_is_trusted_only_once_that_is_named(env, tmp_path):
    certificate = self_signed(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with Receiver(tls=tls) as receiver:
        assert send(receiver.listen()).reason == "ConnectError"
        env({"SSL_CERT_FILE": str(certificate)})
        assert send(receiver) is None
    assert len(receiver.attempts) == 1


def test_the_body_of_an_answer_is_not_waited_for(receiver, monkeypatch):
    monkeypatch.setattr("service.features.webhooks.client.ANSWER_SECONDS", None)
    receiver.manner = "stalled"
    assert send(receiver) is None
