"""The card table in the browser: the files of `service/page` and the JavaScript library, as they are."""

from pathlib import Path

from flask import Blueprint, Response, abort, request

from service.api.responses import etag_of, gzipped

routes = Blueprint("page", __name__)

FOLDER = Path(__file__).parents[2] / "page"
# A wheel has the library among the page's files. A checkout has it only here.
LIBRARY = FOLDER.parents[1] / "clients" / "javascript" / "src"

# Not from `mimetypes`, whose answers vary by machine: a browser refuses a module of the wrong type.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_FILES = {f"tricklog/{path.name}": path for path in LIBRARY.glob("*.js")} | {
    path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*") if path.suffix in _TYPES
}
_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect", "manifest")),
    *(f"{kind} 'none'" for kind in ("base-uri", "form-action", "frame-ancestors", "trusted-types")),
    # With no trusted types allowed, the browser itself refuses to parse any string as markup.
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@routes.get("/")
def index() -> Response:
    return file("index.html")


@routes.get("/page/<path:name>")
def file(name: str) -> Response:
    path = _FILES.get(name) or abort(404)
    response = gzipped(Response(path.read_bytes(), headers=_HEADERS, mimetype=_TYPES[path.suffix]))
    # From the content, because a file's time differs between servers and may not change with an upgrade.
    response.set_etag(etag_of(response))
    response.make_conditional(request)
    return response
