"""The Flask application."""

import re
from collections.abc import Sequence
from pkgutil import resolve_name

from flask import Flask
from flask_cors import CORS

from service.api.access import check_declared
from service.api.metrics import Metrics
from service.api.middleware import RequestObserver
from service.api.problems import handle_problems
from service.api.routes import (
    aids,
    events,
    games,
    health,
    page,
    people,
    players,
    reference,
    replays,
    results,
    seating,
    socket,
    variants,
)
from service.app.services import Services
from service.feature import Feature

EXPOSED_HEADERS = ["Date", "ETag", "Location", "Retry-After", "Idempotent-Replayed", "X-Request-Id"]
ALLOWED_HEADERS = [
    *("Authorization", "Content-Type", "Idempotency-Key", "If-None-Match", "Last-Event-ID", "Cache-Control"),
    "X-Request-Id",
]


def routed_app(features: Sequence[Feature]) -> Flask:
    """The routes alone, which is all that the specification needs."""
    app = Flask("tricklog", static_folder=None)
    app.url_map.merge_slashes = False
    for part in (players, variants, games, seating, aids, events, people, replays, results, socket):
        app.register_blueprint(part.routes)
    for name in filter(None, (feature.routes for feature in features)):
        app.register_blueprint(resolve_name(name))
    for part in (health, reference, page):
        app.register_blueprint(part.routes)
    for rule in app.url_map.iter_rules():
        if declared := getattr(app.view_functions[rule.endpoint], "operation", None):
            check_declared(declared.id, set(rule.methods or ()), declared.access, declared.scope)
    handle_problems(app)
    return app


def create_app(services: Services) -> Flask:
    app = routed_app(services.listed_features)
    app.extensions["services"] = services
    app.extensions["close_streams"] = services.store.pubsub.close
    metrics = app.extensions["metrics"] = Metrics(services.store)
    services.subscriptions.count_open = metrics.count_open
    app.extensions["observer"] = RequestObserver(app.wsgi_app, metrics, services.settings)
    app.wsgi_app = app.extensions["observer"]  # type: ignore[method-assign]
    if origins := services.settings.cors_origins:
        # flask-cors takes some strings for patterns, so each origin is made an exact one.
        exact = "*" if "*" in origins else [re.compile(re.escape(origin) + r"\Z", re.I) for origin in origins]
        CORS(
            app,
            origins=exact,
            expose_headers=EXPOSED_HEADERS,
            allow_headers=ALLOWED_HEADERS,
            max_age=7200,
            always_send=False,
        )
    return app
