"""For whoever runs the server."""

from flask import Blueprint, Response

from service.api.operations import Call, Operation, operation
from service.api.responses import json_response
from service.api.schemas.server import HealthSchema, ReadinessSchema
from service.store.durability import durability

routes = Blueprint("operating", __name__)


@routes.get("/healthz")
@operation(Operation("getHealth", {200: HealthSchema}, access="open"))
def get_health(call: Call) -> Response:
    """Check that the process is up."""
    return json_response({"status": "ok"})


@routes.get("/readyz")
@operation(Operation("getReadiness", {200: ReadinessSchema}, (503,), access="open"))
def get_readiness(call: Call) -> Response:
    """Check that the store answers, whether it is safe, and how many workers are alive."""
    store = call.backend.store
    return json_response(
        {"store": "ok", "durable": durability(store.link).durable, "workers": store.roster.count()}
    )
