"""What the server says of itself: its health and its errors."""

from marshmallow import Schema

from service.api.schemas.answers import boolean, many, number, string, time


class HealthSchema(Schema):
    status = string("`ok`.")


class ReadinessSchema(Schema):
    store = string("`ok`.")
    durable = boolean("An answered move survives a crash or a failover of Redis.")
    workers = number("How many are alive.")
    database = string(
        "`ok`, `down` or `off`, which means that there is none. One that cannot be written to is down. "
        "The server is ready in all three cases."
    )


class FaultSchema(Schema):
    pointer = string(
        "A JSON Pointer to a field of the body, or a slash and the name of a parameter or header."
    )
    detail = string("What would be accepted.")


class ProblemSchema(Schema):
    """An error, as RFC 9457 describes. With a 4xx, the request changed nothing."""

    type = string()
    title = string()
    status = number()
    code = string("What a program should go by.")
    detail = string("What a person can be shown.")
    rule = string("With `illegal_move`: the first rule that is broken.", always=False)
    banned_until = time("With `banned`.", always=False)
    ban_reason = string("With `banned`: what the operator gave, if anything.", null=True, always=False)
    errors = many(FaultSchema, "With `invalid_request`.", always=False)
