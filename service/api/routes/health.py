"""For whoever runs the server."""

from flask import Blueprint, Response, current_app, request

from domain.refusals import Refusal
from service.api.call import Call
from service.api.client_address import is_direct_and_private
from service.api.metrics import CONTENT_TYPE
from service.api.operations import Operation, operation
from service.api.responses import PRIVATE, json_response
from service.api.schemas.server import HealthSchema, ReadinessSchema
from service.store.connection.durability import durability
from service.store.connection.probes import check_writable
from service.store.errors import Unavailable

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
    if current_app.extensions.get("draining"):
        raise Unavailable("This server is stopping.")
    store = call.services.store
    check_writable(store.client)
    if call.services.has_database and not store.client.fake:
        store.handover.require_data()
    return json_response(
        {
            "store": "ok",
            "durable": durability(store.client).durable,
            "workers": store.heartbeats.count(),
            "database": call.services.database_status(),
        }
    )


@routes.get("/metrics")
@operation(Operation("getMetrics", {200: None}, access="monitor", media_type="text/plain"))
def get_metrics(call: Call) -> Response:
    """Read the server's figures, in Prometheus's text format.

    This needs the operator's key or the reader's. With neither set, it needs a direct call from a private
    network.
    """
    if not (call.caller.operator or is_direct_and_private(request.environ)):
        raise Refusal(
            "forbidden",
            "With no key, the metrics are only for a caller on a private network that uses no proxy. "
            "Set TRICKLOG_READER_KEY on the server, and send it: Authorization: Bearer <key>.",
        )
    return Response(current_app.extensions["metrics"].text(), 200, PRIVATE, content_type=CONTENT_TYPE)
