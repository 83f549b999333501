"""The card table in the browser."""

from flask import Blueprint, redirect
from werkzeug import Response

routes = Blueprint("page", __name__)


@routes.get("/")
def index() -> Response:
    return redirect("/docs")
