"""From a request's bytes to checked values, whatever its Content-Type says."""

from collections.abc import Iterator
from hashlib import sha256
from typing import IO, Any

import msgspec
from flask import Request
from gunicorn.http.errors import ParseException

from domain.logs import MAX_BYTES, UnreadableLog, decode_json, read_log
from domain.refusals import Refusal
from service.large_json import json_pieces
from service.time_slicing import paced

MAX_BODY = 64 * 1024
MAX_UPLOAD = MAX_BYTES + 1024
"""A log, and the few fields around it."""
MAX_DEPTH = 16

# Reading from a fast sender never waits, and each byte may be a chunk of its own.
_PART = 2048
_decode = msgspec.json.Decoder().decode


def parse_json(data: bytes, upload: bool = False) -> Any:
    """An empty body is `{}`. A field that is null is dropped, and 4.0 becomes 4, but not inside a log."""
    if not data or data.isspace():
        return {}
    try:
        if upload:
            document = decode_json(data, MAX_DEPTH + 1, paced)
            if not isinstance(document, dict):
                return document
            return {name: value for name, value in document.items() if value is not None}
        try:
            return _tidied(_decode(data), 1)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            # The slower reader knows byte-order marks and UTF-16, and says where the fault is.
            return _tidied(decode_json(data, MAX_DEPTH, paced), 1)
    except UnreadableLog as error:
        raise _refusal(error, "The body cannot be read as JSON.") from None


def parse_log_file(data: bytes) -> dict[str, Any]:
    """The body is a file, and is read as `tricklog replay` reads one. Gives the log as a document."""
    try:
        return vars(read_log(data, paced))
    except UnreadableLog as error:
        raise _refusal(error, "The file cannot be read.") from None


def fingerprint(document: Any) -> str:
    """Equal for bodies that are equal as parsed JSON."""
    digest = sha256()
    for piece in json_pieces(document, sort_keys=True):
        digest.update(piece.encode())
    return digest.hexdigest()[:24]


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
        raise Refusal("too_large", f"The body is over the limit of {limit}.")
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


def _tidied(value: Any, depth: int) -> Any:
    if isinstance(value, dict | list) and depth > MAX_DEPTH:
        raise Refusal("malformed_request", f"The body is nested more than {MAX_DEPTH} levels deep.")
    if isinstance(value, dict):
        return {_text(name): _tidied(item, depth + 1) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_tidied(item, depth + 1) for item in paced(value)]
    if isinstance(value, str):
        return _text(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _text(text: str) -> str:
    if not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text):
        raise Refusal("malformed_request", "The body holds half of a surrogate pair, which is not text.")
    return text
