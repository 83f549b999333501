"""A request that has been checked, as its route is given it."""

from typing import Any, NamedTuple

from flask import Response

from domain.visibility import Viewer
from domain.visibility.views import with_invite
from service.api.responses import json_response, located, repeated_if
from service.app.auth import Caller
from service.app.play.games import CommandResult
from service.app.services import Services
from service.store.connection.client import Read
from service.store.games.idempotency import IdempotencyKey
from service.store.games.snapshots import StoredGame


class Call(NamedTuple):
    services: Services
    caller: Caller
    query: dict[str, Any]
    body: Any
    idempotency_key: IdempotencyKey | None
    game_in_path: Read[StoredGame | None] | None
    """It was read in the same round trip as the caller's token."""

    @property
    def player_id(self) -> str:
        return self.caller.require_player()

    @property
    def invite(self) -> str | None:
        """From the body, where one is taken there, or else from the query."""
        given = self.body.get("invite", "").strip() if self.body else ""
        return given or self.query.get("invite")

    @property
    def viewer(self) -> Viewer:
        return self.caller.viewer(self.invite)

    @property
    def game(self) -> StoredGame:
        """The game in the path. Raises `not_found` unless the caller may see it."""
        return self.services.games.visible(
            self.game_in_path.get() if self.game_in_path else None, self.viewer
        )

    @property
    def readable_game(self) -> StoredGame:
        """`game`, for whatever shows it with all hands open."""
        return self.services.games.readable(self.game, self.viewer)

    def view(self, result: CommandResult, status: int = 200) -> Response:
        view = self.services.queries.view(
            result.game_id, result.game, self.caller, result.others, result.replayed, just_changed=True
        )
        if status == 201 and self.caller.player_id is None:
            view = with_invite(view, result.game)
        response = json_response(view, status)
        if status == 201:
            response = located(response, f"/v1/games/{result.game_id}")
        return repeated_if(result.replayed, response)
