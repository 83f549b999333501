"""From a request's bytes to checked values, whatever its Content-Type says."""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import IO, Any

from flask import Request
from gunicorn.http.errors import ParseException

from domain.logs import MAX_BYTES, MAX_DEPTH, UnreadableLog, decode_json, read_log
from domain.refusals import Refusal
from service.time_slicing import paced

MAX_BODY = 64 * 1024
MAX_UPLOAD = MAX_BYTES + 1024
"""A log, and the few fields around it."""

# Reading from a fast sender never waits, and each byte may be a chunk of its own.
_PART = 2048


def parse_json(data: bytes, upload: bool = False) -> Any:
    """An empty body is `{}`. A field that is null is dropped, and 4.0 becomes 4, but not inside a log."""
    if not data or data.isspace():
        return {}
    try:
        document = decode_json(data, MAX_DEPTH + 1 if upload else MAX_DEPTH, paced)
    except UnreadableLog as error:
        raise _refusal(error, "The body cannot be read as JSON.") from None
    if not upload:
        return _tidied(document)
    if isinstance(document, dict):
        return {name: value for name, value in document.items() if value is not None}
    return document


def parse_log_file(data: bytes) -> dict[str, Any]:
    """The body is a file, and is read as `tricklog replay` reads one. Gives the log as a document."""
    try:
        return vars(read_log(data, paced))
    except UnreadableLog as error:
        raise _refusal(error, "The file cannot be read.") from None


def fingerprint(document: Any) -> str:
    """Equal for bodies that are equal as parsed JSON. It is stored, so how it is made must not change."""
    return sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:24]


def _refusal(error: UnreadableLog, what: str) -> Refusal:
    if error.too_large:
        return Refusal("too_large", error.detail)
    return Refusal("malformed_request", f"{what} {error.detail}")


def read_body(request: Request, most: int) -> bytes:
    length, data = request.content_length, b""
    if length is None or length <= most:
        parts = _parts(request.stream, most + 1 if length is None else length)
        data = b"".join(parts if length and length <= _PART else paced(parts))
    if max(length or 0, len(data)) > most:
        limit = f"{most // 2**20} MB" if most > MAX_BODY else f"{most // 1024} KB"
        raise Refusal("too_large", f"What was sent is over the limit of {limit}.")
    if length and len(data) < length:
        raise Refusal("malformed_request", "The body is shorter than its Content-Length.")
    return data


def _parts(stream: IO[bytes], left: int) -> Iterator[bytes]:
    try:
        while left and (part := stream.read(min(left, _PART))):
            left -= len(part)
            yield part
    except (OSError, ParseException):
        raise Refusal("malformed_request", "The body was cut short, or its chunks are malformed.") from None


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {_text(name): _tidied(item) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    if isinstance(value, str):
        return _text(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _text(text: str) -> str:
    if not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text):
        raise Refusal("malformed_request", "The body holds half of a surrogate pair, which is not text.")
    return text
