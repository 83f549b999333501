"""Checking the ID tokens of an OpenID Connect issuer.

PyJWT's own key client is not used: it holds a lock while it fetches, so a slow issuer would hold up those
whose key is known, and it tries a failing issuer again for every caller in turn.
"""

import json
import logging
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic, time
from typing import Any

import httpx
import jwt

from domain.refusals import Refusal
from service.app.accounts.identity import Identity
from service.settings import is_secure_url
from service.store.errors import Unavailable

log = logging.getLogger(__name__)

FETCH_SECONDS = 3.0
FRESH_SECONDS = 600.0
"""Older keys are fetched again, so one that the issuer has withdrawn stops working."""
STALE_SECONDS = 6 * 3600.0
"""Keys up to this old still serve while the issuer is down."""
AFTER_FAILURE_SECONDS = 1.0
AFTER_MISS_SECONDS = 5.0
"""Once a fetch has not found the key that a token named, no unknown key causes another for this long."""
SKEW_SECONDS = 60
MAX_SUBJECT = 255

_MAX_DOCUMENT = 2**18
_MAX_REDIRECTS = 5
# None of these can be made with a public key, as an HMAC could.
_ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
# Google documents both forms of its `iss`.
_ALSO_CALLED = {"https://accounts.google.com": "accounts.google.com"}


@dataclass(frozen=True)
class _KeySet:
    issuer: str
    """As its discovery document writes it."""
    keys: Sequence[jwt.PyJWK]
    fetched_at: float

    def named(self, key_id: str | None) -> jwt.PyJWK | None:
        """A token need not name the key of an issuer that has only one."""
        if key_id is None and len(self.keys) == 1:
            return self.keys[0]
        return next((key for key in self.keys if key.key_id == key_id), None)

    @property
    def age(self) -> float:
        return monotonic() - self.fetched_at


class Issuer:
    def __init__(self, url: str, audiences: Sequence[str]) -> None:
        self._url, self._audiences = url.rstrip("/"), list(audiences)
        self._https = url.lower().startswith("https:")
        # An issuer on this machine is not behind the proxy that the environment names.
        self._http = httpx.Client(timeout=FETCH_SECONDS, trust_env=self._https)
        self._known = _KeySet(url, (), -math.inf)
        self._lock = threading.Lock()
        self._fetch = threading.Event()
        self._fetch_ends = self._failed_at = self._missed_at = -math.inf

    def identity_in(self, id_token: str) -> Identity:
        """A token with any fault is `unauthenticated`; with no keys to go by, `Unavailable`."""
        try:
            header = jwt.get_unverified_header(id_token)
            if header.get("alg") not in _ALGORITHMS:
                raise ValueError("It must be signed with one of the issuer's public keys")
            issuer, key = self._key(header.get("kid"))
            claims = jwt.decode(
                id_token,
                key,
                [key.algorithm_name],
                {"require": ["iss", "aud", "exp", "sub"]},
                audience=self._audiences,
                issuer=[issuer, _ALSO_CALLED.get(issuer, issuer)],
                leeway=SKEW_SECONDS,
            )
            # The leeway is for a token that is too new. One that is too old, the app can renew.
            if int(claims["exp"]) <= time():
                raise ValueError("It has expired")
            if not _is_id_token(header, claims):
                raise ValueError("It is another kind of token, such as one for access or for logging out")
            # With one audience, `azp` may be another of the app's own clients, as Google has it on Android.
            shared = isinstance(claims["aud"], list) and not set(claims["aud"]) <= set(self._audiences)
            if shared and "azp" in claims and claims["azp"] not in self._audiences:
                raise ValueError("It has several audiences, and its azp says that it was issued to another")
            subject = claims["sub"]
            if not (isinstance(subject, str) and 1 <= len(subject) <= MAX_SUBJECT and subject.isprintable()):
                raise ValueError(f"Its sub must be text of 1 to {MAX_SUBJECT} characters")
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError) as error:
            cause = str(error)[:200].encode(errors="replace").decode().rstrip(".")
            raise Refusal("unauthenticated", f"The id_token is not accepted. {cause}.") from None
        return Identity(subject, self._url, _is_anonymous(claims))

    def close(self) -> None:
        self._http.close()

    def _key(self, key_id: str | None) -> tuple[str, jwt.PyJWK]:
        known, answered = self._known, True
        if known.age > FRESH_SECONDS or (
            not known.named(key_id) and monotonic() > self._missed_at + AFTER_MISS_SECONDS
        ):
            self._refresh(known)
            answered, known = self._known is not known, self._known
            if answered and not known.named(key_id):
                self._missed_at = monotonic()
        if (key := known.named(key_id)) and known.age <= STALE_SECONDS:
            return known.issuer, key
        if answered:
            raise ValueError("The issuer has no key with its kid")
        raise Unavailable("The keys of the OpenID Connect issuer could not be fetched. Try again.")

    def _refresh(self, known: _KeySet) -> None:
        """All who need the keys share one fetch, and wait no longer than its deadline."""
        with self._lock:
            if self._known is not known:
                return
            if self._fetch.is_set() or monotonic() > self._fetch_ends:
                if monotonic() < self._failed_at + AFTER_FAILURE_SECONDS:
                    return
                self._fetch, self._fetch_ends = threading.Event(), monotonic() + FETCH_SECONDS
                arguments = self._fetch, self._fetch_ends
                threading.Thread(target=self._load, args=arguments, name="issuer", daemon=True).start()
            fetch, ends = self._fetch, self._fetch_ends
        fetch.wait(ends - monotonic())

    def _load(self, done: threading.Event, ends: float) -> None:
        try:
            about = self._document(f"{self._url}/.well-known/openid-configuration", ends)
            issuer, keys_url = str(about.get("issuer")), str(about.get("jwks_uri"))
            if issuer.rstrip("/") != self._url:
                raise ValueError(f"its discovery document is of another issuer, {issuer[:200]!r}")
            if not self._is_secure(keys_url):
                raise ValueError("its discovery document has no jwks_uri that begins with https://")
            keys = [
                key
                for key in jwt.PyJWKSet.from_dict(self._document(keys_url, ends)).keys
                if key.algorithm_name in _ALGORITHMS and key.public_key_use in ("sig", None)
            ]
            self._known = _KeySet(issuer, keys, monotonic())
        except Exception as error:  # Whatever is wrong with it, callers are told the same.
            self._failed_at = monotonic()
            log.warning("The keys of TRICKLOG_OIDC_ISSUER could not be fetched: %s", error)
        finally:
            done.set()

    def _is_secure(self, url: str) -> bool:
        return is_secure_url(url) and (url.startswith("https:") or not self._https)

    def _document(self, url: str, ends: float, redirects: int = _MAX_REDIRECTS) -> dict[str, Any]:
        body = b""
        with self._http.stream("GET", url) as response:
            if response.next_request and redirects:
                if not self._is_secure(target := str(response.next_request.url)):
                    raise ValueError(f"{url} redirects to a URL that does not begin with https://")
                return self._document(target, ends, redirects - 1)
            if response.status_code != 200:
                raise ValueError(f"{url} answered {response.status_code}")
            for part in response.iter_bytes():
                if len(body := body + part) > _MAX_DOCUMENT or monotonic() > ends:
                    raise ValueError(f"{url} is too large or too slow")
        if not isinstance(document := json.loads(body), dict):
            raise ValueError(f"{url} is not a JSON object")
        return document


def _is_id_token(header: dict[str, Any], claims: dict[str, Any]) -> bool:
    """An issuer signs its other tokens with the same keys, and marks them in one of these ways."""
    media_type = str(header.get("typ", "")).lower().removeprefix("application/")
    return (
        (media_type == "id_token+jwt" or not media_type.endswith("+jwt"))
        and "events" not in claims  # A logout, or any other security event.
        and all(str(claims.get(name, "id")).lower() in ("id", "jwt") for name in ("typ", "token_use"))
    )


def _is_anonymous(claims: dict[str, Any]) -> bool:
    """As Firebase and Supabase say it."""
    match claims:
        case {"firebase": {"sign_in_provider": "anonymous"}} | {"is_anonymous": True}:
            return True
    return False
