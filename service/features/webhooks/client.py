"""One signed POST to the operator's receiver, as Standard Webhooks specifies, within a time limit."""

import asyncio
import re
import threading
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx
from standardwebhooks import Webhook as Signer

from service.features.webhooks.transport import transport_to

# However slow the connecting, this leaves a receiver the 15 seconds that the specification advises.
ANSWER_SECONDS = 20.0
CONNECT_SECONDS = 5.0
_BODY_SECONDS = 0.25
_BODY_BYTES = 16_384


@dataclass(frozen=True)
class Failure:
    reason: str
    """It holds no part of the URL."""
    retry_after: float = 0
    """The seconds that the receiver asked to be left for, which may be any number."""
    gone: bool = False
    """The receiver says that it wants no more."""


class WebhookClient:
    """Any number of threads may share one.

    httpx's own timeouts start afresh at each read, so a receiver that trickles would never meet them.
    A coroutine can be cancelled wherever it is waiting, which is why there is an event loop here.
    """

    def __init__(self, url: str, secret: str) -> None:
        """`secret` may be several with spaces between. A message is signed with each."""
        self._url = url
        self._signers = list(map(Signer, secret.split()))
        self._client = httpx.AsyncClient(
            transport=transport_to(url), timeout=httpx.Timeout(None, connect=CONNECT_SECONDS)
        )
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="posting", daemon=True).start()

    def post(self, message_id: str, body: str) -> Failure | None:
        """None if the receiver took it."""
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "user-agent": "tricklog",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signer.sign(message_id, now, body) for signer in self._signers),
        }
        return asyncio.run_coroutine_threadsafe(self._exchange(headers, body), self._loop).result()

    async def _exchange(self, headers: dict[str, str], body: str) -> Failure | None:
        answer = None
        try:
            async with (
                asyncio.timeout(ANSWER_SECONDS),
                self._client.stream("POST", self._url, content=body, headers=headers) as answer,
            ):
                await _skip_body(answer)
        except Exception as error:  # Not only httpx's own, and any of them may quote the URL.
            if answer is None:
                return Failure(type(error).__name__)
        if answer.is_success:
            return None
        retry_after = _seconds_in(answer.headers.get("retry-after", ""))
        return Failure(f"status {answer.status_code}", retry_after, answer.status_code == httpx.codes.GONE)


def _seconds_in(retry_after: str) -> float:
    """It is a number of seconds or a date. Anything else counts as 0."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    try:
        when = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


async def _skip_body(answer: httpx.Response) -> None:
    """The status has said it all, but a connection can be used again only once its answer has been read."""
    async with asyncio.timeout(_BODY_SECONDS):
        async for _ in answer.aiter_raw():
            if answer.num_bytes_downloaded > _BODY_BYTES:
                return
