"""Checking the ID tokens of an OpenID Connect issuer."""

import json
import logging
import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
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
"""Once an unknown key has caused a fetch, none causes another for this long."""
SKEW_SECONDS = 60
MAX_SUBJECT = 255
_MAX_DOCUMENT = 2**18

# None of these can be made with a public key, as an HMAC could.
_ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
# Google documents both forms of its `iss`.
_ALSO_CALLED = {"https://accounts.google.com": "accounts.google.com"}


class _Keys(jwt.PyJWKClient):
    """PyJWT's cache of keys, with discovery and redirects, and with a way past an issuer that is slow."""

    def __init__(self, url: str) -> None:
        super().__init__(url, lifespan=FRESH_SECONDS, cooldown_duration=AFTER_MISS_SECONDS)
        self.issuer = url
        """As its discovery document writes it."""
        self._https = url.lower().startswith("https:")
        self._http = httpx.Client(
            timeout=FETCH_SECONDS,
            follow_redirects=True,
            max_redirects=5,
            event_hooks={"request": [self._check_secure]},
            trust_env=self._https,  # An issuer on this machine is not behind the environment's proxy.
        )
        self._fetcher = ThreadPoolExecutor(1, "issuer")
        self._known: list[jwt.PyJWK] = []
        self._fetched_at = self._failed_at = -math.inf
        self._failure = ""

    def named(self, key_id: str) -> jwt.PyJWK:
        """PyJWT holds a lock while it fetches, so a key that is known and fresh is not asked of it."""
        known, age = self.match_kid(self._known, key_id), monotonic() - self._fetched_at
        if known and age <= FRESH_SECONDS:
            return known
        asked = self._fetcher.submit(self.get_signing_key, key_id)
        try:
            return asked.result(FETCH_SECONDS)
        except (jwt.PyJWKClientConnectionError, TimeoutError) as error:
            asked.cancel()
            log.warning("The keys of TRICKLOG_OIDC_ISSUER could not be fetched: %s", str(error) or "too slow")
        if known and age <= STALE_SECONDS:
            return known
        raise Unavailable("The keys of the OpenID Connect issuer could not be fetched. Try again.")

    @staticmethod
    def match_kid(signing_keys: list[jwt.PyJWK], kid: str) -> jwt.PyJWK | None:
        """A token need not name the key of an issuer that has only one."""
        only = not kid and len(signing_keys) == 1
        return signing_keys[0] if only else jwt.PyJWKClient.match_kid(signing_keys, kid)

    def fetch_data(self) -> jwt.PyJWKSet:
        if monotonic() > self._failed_at + AFTER_FAILURE_SECONDS:
            try:
                return self._discover()
            except Exception as error:  # Whatever is wrong with it, callers are told the same.
                self._failed_at, self._failure = monotonic(), repr(error)[:400]
        raise jwt.PyJWKClientConnectionError(self._failure)

    def close(self) -> None:
        self._fetcher.shutdown(wait=False)
        self._http.close()

    def _discover(self) -> jwt.PyJWKSet:
        about = self._document(f"{self.uri}/.well-known/openid-configuration")
        if about["issuer"].rstrip("/") != self.uri:
            raise ValueError(f"Its discovery document is of another issuer, {about['issuer']}")
        listed = self._document(about["jwks_uri"])["keys"]
        # PyJWT would pass over a key that has no kid.
        keys = jwt.PyJWKSet([{"kid": "unnamed"} | key for key in listed if key.get("use") in ("sig", None)])
        self.issuer, self._known, self._fetched_at = about["issuer"], keys.keys, monotonic()
        return keys

    def _document(self, url: str) -> Any:
        """httpx's timeout starts afresh at each read, and a trickle would hold up every later fetch."""
        body, until = b"", monotonic() + FETCH_SECONDS
        with self._http.stream("GET", url) as answer:
            for part in answer.raise_for_status().iter_bytes():
                if len(body := body + part) > _MAX_DOCUMENT or monotonic() > until:
                    raise ValueError(f"{url} is too large or too slow")
        return json.loads(body)

    def _check_secure(self, request: httpx.Request) -> None:
        if not is_secure_url(str(request.url)) or (self._https and request.url.scheme != "https"):
            raise ValueError(f"It leads to {request.url}, which does not begin with https://")


class Issuer:
    def __init__(self, url: str, audiences: Sequence[str]) -> None:
        self._url, self._audiences = url.rstrip("/"), list(audiences)
        self._keys = _Keys(self._url)

    def identity_in(self, id_token: str) -> Identity:
        """A token with any fault is `unauthenticated`; with no keys to go by, `Unavailable`."""
        try:
            header = jwt.get_unverified_header(id_token)
            if header.get("alg") not in _ALGORITHMS:
                raise ValueError("It must be signed with one of the issuer's public keys")
            key, issuer = self._keys.named(header.get("kid", "")), self._keys.issuer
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
        self._keys.close()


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
