"""Answers as HTTP."""

import gzip
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response, request

PRIVATE = (("Cache-Control", "private, no-cache"), ("Vary", "Authorization, Tricklog-Player"))

encode = msgspec.json.Encoder().encode


class _WholeResponse(Response):
    """werkzeug would copy and correct the headers, and wrap the body. A plain 200 needs none of that."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self.status_code != 200 or environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        start_response(self.status, self.headers.to_wsgi_list())
        return self.response  # type: ignore[return-value]


def json_response(document: object, status: int = 200, content_type: str = "application/json") -> Response:
    return _WholeResponse(encode(document), status, PRIVATE, content_type=content_type)


def no_content(status: int = 204) -> Response:
    response = Response(None, status, PRIVATE)
    del response.headers["Content-Type"]
    return response


def gzipped(response: Response, cached: bool = True) -> Response:
    """If the caller accepts that. `cached` is for a body that all get alike, and that seldom changes."""
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data((_compressed if cached else _compressed.__wrapped__)(response.get_data()))
        response.content_encoding = "gzip"
    return response


@lru_cache(maxsize=256)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def etag_of(response: Response) -> str:
    """From the body, which changes with a player's name or a failover as well as with the version."""
    return blake2b(response.get_data(), digest_size=12).hexdigest()


def located(response: Response, path: str) -> Response:
    """`path` is that of what the request made."""
    response.headers["Location"] = path
    return response


def repeated_if(again: bool, response: Response) -> Response:
    """`again` if an earlier request with the same idempotency key did the work."""
    if again:
        response.headers["Idempotent-Replayed"] = "true"
    return response
