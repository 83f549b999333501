"""Players and their tokens."""

from collections.abc import Iterator, Sequence
from itertools import chain

from flask import Blueprint, Response, request

from domain.parsing import timestamp
from domain.refusals import Fault, Invalid
from domain.visibility import Json, Profile
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.request_costs import Cost
from service.api.responses import PRIVATE, encode, json_response, no_content
from service.api.schemas.players import (
    IssuedTokenSchema,
    NewIdentitySchema,
    NewPlayerSchema,
    NewTokenSchema,
    PlayerChangeSchema,
    PlayerDetailsPageSchema,
    PlayerDetailsSchema,
    PlayerExportSchema,
    PlayerSchema,
    PlayersQuery,
    PlayerUpdateSchema,
    SignedUpSchema,
    TokenPageSchema,
)
from service.api.schemas.queries import PAGE, PageQuery
from service.app.accounts.tokens import Grant, Issued
from service.app.auth import SCOPES
from service.limits.definitions import EXPORTS, SIGNUPS
from service.store.games.indexes import entry_at
from service.store.players.records import Player, Token

routes = Blueprint("players", __name__, url_prefix="/v1/players")


@routes.post("")
@operation(
    Operation(
        "createPlayer",
        {201: SignedUpSchema, 200: SignedUpSchema},
        access="signup",
        cost=Cost(SIGNUPS, by_address=True),
        body=NewPlayerSchema,
        example={"name": "Ann"},
    )
)
def create_player(call: Call) -> Response:
    """Make a player.

    With `id_token`, or from the operator with `external_id`, it finds (200) or makes (201) that player, and
    gives a fresh token for them. A player who is found keeps their name.
    """
    body, sign_in = call.body, call.services.sign_in
    identity = sign_in.identity(call.caller, body.get("external_id"), body.get("id_token"))
    grant = _grant(call, by_id_token="id_token" in body)
    signed = sign_in.sign_up(call.caller, Profile(body["name"], body.get("bot", False)), grant, identity)
    player = _player(signed.player.id, signed.player.profile)
    return json_response(player | _issued(signed.issued), 201 if signed.new else 200)


@routes.get("")
@operation(Operation("findPlayers", {200: PlayerDetailsPageSchema}, access="operator", query=PlayersQuery))
def find_players(call: Call) -> Response:
    """As the operator, list players, newest first. With `external_id`, it is the one who has it, or none."""
    get = call.query.get
    found: Sequence[Player | None]
    if "external_id" in request.args:  # As it was sent: spaces around an external id are part of it.
        if not get("external_id"):  # A backend whose id has gone missing must not be given just anybody.
            raise Invalid(Fault("/external_id", "Expected an id. To list all players, leave this out."))
        found, following = [call.services.sign_in.find(request.args["external_id"])], None
    else:
        paging = get("cursor"), get("limit", PAGE)
        found, following = call.services.players.newest(get("name", ""), get("banned", False), *paging)
    return json_response({"items": [_details(call, player) for player in found if player], "next": following})


@routes.get("/me")
@operation(Operation("getMe", {200: PlayerSchema}))
def get_me(call: Call) -> Response:
    """Read the caller's own record."""
    return json_response(_player(call.player_id, call.caller.profile))


@routes.patch("/me")
@operation(
    Operation(
        "renameMe", {200: PlayerSchema}, scope="account", body=PlayerChangeSchema, example={"name": "Annie"}
    )
)
def rename_me(call: Call) -> Response:
    """Change the caller's name, in every game at once."""
    player = call.services.players.change(call.player_id, call.body.get("name"))
    return json_response(_player(player.id, player.profile))


@routes.delete("/me")
@operation(Operation("deleteMe", {204: None}, scope="account"))
def delete_me(call: Call) -> Response:
    """Delete the caller.

    Every token is revoked, every seat is left, and the name is gone. The games' logs stay whole.
    """
    call.services.players.delete(call.player_id)
    return no_content()


@routes.post("/me/identity")
@operation(
    Operation(
        "linkIdentity",
        {200: PlayerSchema},
        (409,),
        scope="account",
        body=NewIdentitySchema,
        example={"id_token": "eyJhbGciOiJSUzI1NiJ9.e30.c2ln"},
    )
)
def link_identity(call: Call) -> Response:
    """Turn a guest into an account, which keeps their games.

    From then on, signing in with that identity finds this player. Asking again changes nothing.
    """
    body, sign_in = call.body, call.services.sign_in
    if identity := sign_in.identity(call.caller, body.get("external_id"), body.get("id_token")):
        sign_in.link(call.player_id, identity)
    return json_response(_player(call.player_id, call.caller.profile))


@routes.get("/me/export")
@operation(Operation("exportMe", {200: PlayerExportSchema}, scope="account", cost=Cost(EXPORTS)))
def export_me(call: Call) -> Response:
    """Get all that is kept about the caller.

    The operator's note, and others' reports, are in it only if the operator asks, acting as the player.
    """
    services, player_id = call.services, call.player_id
    player = encode(_details(call, services.players.load(player_id), own=True))
    tokens = encode([_token(call, token) for token in services.tokens.of_player(player_id)])
    exports = (each.export_of(player_id, call.caller.operator) for each in services.listeners)
    more = encode({name: part for export in exports for name, part in export.items()})
    pages = services.results.of_player(player_id)
    first = next(pages)  # While an outage can still be a 503.

    def parts() -> Iterator[bytes]:
        yield b'{"player":%b,"tokens":%b,"results":[' % (player, tokens)
        for number, page in enumerate(filter(None, chain([first], pages))):
            yield b"," * bool(number) + encode(page)[1:-1]
        yield b"]}" if more == b"{}" else b"]," + more[1:]

    return Response(parts(), 200, PRIVATE, content_type="application/json")


@routes.post("/me/tokens")
@operation(
    Operation(
        "createToken",
        {201: IssuedTokenSchema},
        (409,),
        scope="account",
        body=NewTokenSchema,
        optional_body=True,
        example={"scope": "read play", "expires_in_seconds": 3600},
    )
)
def create_token(call: Call) -> Response:
    """Get one more token, for another device or a program. It never has more than the caller's own."""
    issued = call.services.tokens.add(call.player_id, _grant(call))
    return json_response(_token(call, issued.token) | _issued(issued), 201)


@routes.get("/me/tokens")
@operation(Operation("listTokens", {200: TokenPageSchema}, scope="account", query=PageQuery))
def list_tokens(call: Call) -> Response:
    """List the caller's tokens, oldest first."""
    cursor, limit = call.query.get("cursor", ""), call.query.get("limit", PAGE)
    tokens = [token for token in call.services.tokens.of_player(call.player_id) if _cursor(token) > cursor]
    following = _cursor(tokens[limit - 1]) if len(tokens) > limit else None
    return json_response({"items": [_token(call, token) for token in tokens[:limit]], "next": following})


@routes.delete("/me/tokens/<token_id>")
@operation(Operation("revokeToken", {204: None}, scope="account"))
def revoke_token(call: Call, token_id: str) -> Response:
    """Revoke a token, and end its open streams."""
    call.services.tokens.revoke(call.player_id, token_id)
    return no_content()


@routes.get("/<player_id>")
@operation(Operation("getPlayer", {200: PlayerDetailsSchema}, access="token"))
def get_player(call: Call, player_id: str) -> Response:
    """Read any player's name and metadata."""
    return json_response(_details(call, call.services.players.load(player_id)))


@routes.patch("/<player_id>")
@operation(
    Operation(
        "updatePlayer",
        {200: PlayerDetailsSchema},
        access="operator",
        body=PlayerUpdateSchema,
        example={"metadata": {"avatar": "fox"}},
    )
)
def update_player(call: Call, player_id: str) -> Response:
    """As the operator, rename a player, set their metadata, keep a note on them, or ban them.

    A banned player leaves every seat, their streams end, and their tokens and sign-ins get 403 `banned`.
    """
    return json_response(_details(call, call.services.players.change(player_id, **call.body)))


def _grant(call: Call, by_id_token: bool = False) -> Grant:
    tokens = call.services.tokens
    grant = tokens.grant_by_id_token if by_id_token else tokens.grant
    return grant(call.caller, call.body.get("scope"), call.body.get("expires_in_seconds"))


def _player(player_id: str, profile: Profile | None) -> Json:
    return {"id": player_id, "name": profile and profile.name, "bot": profile and profile.bot}


def _details(call: Call, player: Player, own: bool = False) -> Json:
    """To act as a player is to see what they see, but for the note in their `own` export."""
    by_key = call.caller.operator if own else call.caller.viewer().operator
    ban = player.ban(call.services.store.clock.now()) if own or by_key else None
    return _player(player.id, player.profile) | {
        "metadata": player.metadata,
        "banned_until": ban and timestamp(ban.until),
        "ban_reason": ban and (ban.reason or None),
        "note": player.note if by_key and player.note else None,
        "created_at": timestamp(player.created_at) if (own or by_key) and player.created_at else None,
    }


def _token(call: Call, token: Token) -> Json:
    current = token.digest == call.caller.token_digest
    return {"id": token.id, "created_at": timestamp(token.created_at), "current": current} | _terms(token)


def _issued(issued: Issued) -> Json:
    return {"token": issued.text, "token_id": issued.token.id} | _terms(issued.token)


def _terms(token: Token) -> Json:
    expires_at = timestamp(token.expires_at) if token.expires_at else None
    return {"scope": token.scope or " ".join(SCOPES), "expires_at": expires_at}


def _cursor(token: Token) -> str:
    return entry_at(token.created_at, token.id)
