"""The specification, and a page that shows it with nothing from another host."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, current_app, send_from_directory

routes = Blueprint("reference", __name__)

_PACKAGED = Path(__file__).parents[1] / "openapi.yaml"
SPECIFICATION = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[3] / "openapi.yaml"

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tricklog API</title>
<link rel="icon" href="/docs/favicon-32x32.png">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="reference"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
"""
_START = (
    'SwaggerUIBundle({url: "/openapi.yaml", dom_id: "#reference", deepLinking: true, validatorUrl: null});'
)
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


@routes.get("/openapi.yaml")
def specification() -> Response:
    text = current_app.extensions.get("specification") or SPECIFICATION.read_bytes()
    return Response(text, content_type="application/yaml")


@routes.get("/docs", strict_slashes=False)
def page() -> Response:
    return Response(_PAGE, headers={"Content-Security-Policy": _POLICY}, mimetype="text/html")


@routes.get("/docs/start.js")
def start() -> Response:
    return Response(_START, mimetype="text/javascript")


@routes.get("/docs/<any('swagger-ui.css', 'swagger-ui-bundle.js', 'favicon-32x32.png'):name>")
def asset(name: str) -> Response:
    return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)
