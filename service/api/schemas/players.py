"""What is said of a player."""

from marshmallow import Schema

from service.api.schemas.answers import boolean, page_of, string, time

_SHOWN_ONCE = "Send it as `Authorization: Bearer <token>`. It is shown only this once."


class PlayerSchema(Schema):
    id = string()
    name = string()
    bot = boolean("A third-party program.")


class SignedUpSchema(PlayerSchema):
    token = string(_SHOWN_ONCE)
    token_id = string()


class TokenSchema(Schema):
    id = string()
    created_at = time()
    current = boolean("It is the one that made this request.")


class IssuedTokenSchema(TokenSchema):
    token = string(_SHOWN_ONCE)
    token_id = string("The same as `id`, as signing up names it.")


TokenPageSchema = page_of(TokenSchema)
