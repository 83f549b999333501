"""The games on offer, described well enough to build a set-up screen from."""

from flask import Blueprint, Response

from domain.variants import VARIANTS
from domain.visibility.variants import shown_variant
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.responses import gzipped, json_response
from service.api.schemas.variants import VariantPageSchema

routes = Blueprint("variants", __name__, url_prefix="/v1/variants")


@routes.get("")
@operation(Operation("listVariants", {200: VariantPageSchema}, access="open"))
def list_variants(call: Call) -> Response:
    """List the games, with their rules in brief, player counts and options. They fit on one page."""
    # It is the largest thing that a first screen loads.
    return gzipped(json_response({"items": list(map(shown_variant, VARIANTS.values())), "next": None}))
