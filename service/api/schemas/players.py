"""What is said of a player, and what may be asked for one."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from domain.parsing import milliseconds, one_of, quoted
from service.api.schemas.answers import boolean, many, one, page_of, string, time
from service.api.schemas.fields import Request, flag, player_name, query_flag, text, text_read_by, whole
from service.api.schemas.metadata import given_metadata, shown_metadata
from service.api.schemas.names import MAX_NAME, read_name
from service.api.schemas.queries import PageQuery
from service.api.schemas.results import ResultSchema
from service.app.auth import SCOPES, Scope

MAX_EXTERNAL_ID = 255
MAX_REASON, MAX_NOTE = 200, 2000
MAX_TOKEN_SECONDS = 10 * 365 * 86_400

_SHOWN_ONCE = "Send it as `Authorization: Bearer <token>`. It is shown only this once."
_SCOPE = "What the token may do: names with spaces between."
_EXPIRY = "When the token stops working, or null for never."


def _read_scope(value: object) -> set[Scope]:
    if not isinstance(value, str) or not (names := value.replace(",", " ").split()):
        raise ValueError(f"Expected some of {', '.join(SCOPES)}, with spaces between, not {quoted(value)}.")
    return {one_of(name, SCOPES) for name in dict.fromkeys(names)}


def _read_reason(value: object) -> str:
    return "" if isinstance(value, str) and not value.strip() else read_name(value, "reason", MAX_REASON)


def _read_note(value: object) -> str:
    if not isinstance(value, str) or len(note := value.replace("\r\n", "\n").strip()) > MAX_NOTE:
        raise ValueError(f"Expected text of up to {MAX_NOTE} characters, not {quoted(value)}.")
    return note


def _scope() -> fields.Field[Any]:
    names = ", ".join(f"`{name}`" for name in SCOPES)
    about = f"Some of {names}, with spaces between. Unless set, all that the caller has. Any token reads."
    return text_read_by(_read_scope, about, example="read play")


def _expiry() -> fields.Field[Any]:
    about = "How long the token works. It never outlasts the caller's own, or a day if it is for an ID token"
    return whole(f"{about} and the operator has set no other time.", 1, MAX_TOKEN_SECONDS)


def _id_token() -> fields.Field[Any]:
    return text("An OpenID Connect ID token. Its `iss` and `sub` together name the player.", 2**16)


def _external_id(required: bool = False) -> fields.Field[Any]:
    return text("For the operator only: the player's id in its own system.", MAX_EXTERNAL_ID, required)


class NewPlayerSchema(Request):
    name = player_name(required=True)
    bot = flag("True for a third-party program.")
    external_id = _external_id()
    id_token = _id_token()
    scope = _scope()
    expires_in_seconds = _expiry()

    @validates_schema
    def _one_identity(self, data: dict[str, Any], **_: Any) -> None:
        if "external_id" in data and "id_token" in data:
            raise ValidationError("Send id_token or external_id, not both.", "id_token")


class NewTokenSchema(Request):
    scope = _scope()
    expires_in_seconds = _expiry()


class NewIdentitySchema(Request):
    """Either `id_token` or `external_id`."""

    id_token = _id_token()
    external_id = _external_id()

    @validates_schema
    def _one_identity(self, data: dict[str, Any], **_: Any) -> None:
        if len(data) != 1:
            raise ValidationError("Send either id_token or external_id.", "id_token")


class PlayerChangeSchema(Request):
    name = player_name(required=False)


class PlayerUpdateSchema(PlayerChangeSchema):
    metadata = given_metadata('Keys to set. One that is set to `""` is removed, and the others stay.')
    banned_until = text_read_by(
        milliseconds, "Ban the player until then. A past time lifts a ban.", format="date-time"
    )
    ban_reason = text_read_by(
        _read_reason,
        f'Up to {MAX_REASON} characters, which the player is told while this ban lasts. `""` removes it.',
    )
    note = text_read_by(
        _read_note,
        f'Up to {MAX_NOTE} characters, which only the operator and the reader can read. `""` removes it.',
    )


class PlayersQuery(PageQuery):
    external_id = _external_id()
    name = text("Only those whose name begins so, in any case.", 4 * MAX_NAME)
    banned = query_flag("Only those who are banned now.")

    @validates_schema
    def _one_way(self, data: dict[str, Any], **_: Any) -> None:
        if "external_id" in data and ("name" in data or data.get("banned")):
            raise ValidationError("It names one player, so it cannot go with name or banned.", "external_id")


class PlayerSchema(Schema):
    id = string()
    name = string()
    bot = boolean("A third-party program.")


class PlayerDetailsSchema(PlayerSchema):
    metadata = shown_metadata()
    banned_until = time("While a ban lasts, and only for the operator and the reader.", null=True)
    ban_reason = string("Likewise.", null=True)
    note = string("Only for the operator and the reader.", null=True)
    created_at = time("Likewise. Null if it is not known.", null=True)


class SignedUpSchema(PlayerSchema):
    token = string(_SHOWN_ONCE)
    token_id = string()
    scope = string(_SCOPE)
    expires_at = time(_EXPIRY, null=True)


class TokenSchema(Schema):
    id = string()
    created_at = time()
    current = boolean("It is the one that made this request.")
    scope = string(_SCOPE)
    expires_at = time(_EXPIRY, null=True)


class IssuedTokenSchema(TokenSchema):
    token = string(_SHOWN_ONCE)
    token_id = string("The same as `id`, as signing up names it.")


class PlayerExportSchema(Schema):
    player = one(PlayerDetailsSchema)
    tokens = many(TokenSchema)
    results = many(ResultSchema, "Each ended game in which the player had a seat.")

    @classmethod
    def gains(cls, name: str, item: type[Schema], description: str) -> None:
        """For a feature's schemas to declare what its `export_of` gives."""
        cls._declared_fields[name] = many(item, description, always=False)


TokenPageSchema = page_of(TokenSchema)
PlayerDetailsPageSchema = page_of(PlayerDetailsSchema)
