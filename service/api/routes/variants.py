"""The games on offer, described well enough to build a set-up screen from."""

import gzip

from flask import Blueprint, Response, request

from domain.variants import VARIANTS
from domain.visibility.variants import shown_variant
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.responses import json_response
from service.api.schemas.variants import VariantPageSchema

routes = Blueprint("variants", __name__, url_prefix="/v1/variants")


@routes.get("")
@operation(Operation("listVariants", {200: VariantPageSchema}, access="open"))
def list_variants(call: Call) -> Response:
    """List the games, with their rules in brief, player counts and options. They fit on one page."""
    response = json_response({"items": list(map(shown_variant, VARIANTS.values())), "next": None})
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:  # It is the largest thing that a first screen loads.
        response.set_data(gzip.compress(response.get_data(), mtime=0))
        response.content_encoding = "gzip"
    return response
