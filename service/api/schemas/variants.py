"""What is said of a variant and its options."""

from marshmallow import Schema, fields

from service.api.schemas.answers import boolean, many, number, numbers, page_of, string, value


def _by_players(what: str) -> fields.Dict:
    description = f"Where the {what} depends on the number of players, by that number."
    return fields.Dict(
        values=fields.Integer(), required=True, allow_none=True, metadata={"description": description}
    )


class NeedSchema(Schema):
    """While this option is in `when` (if empty: off its default), `option` must be in `values`.

    Those two have no one type, so each is also given as three lists that do.
    """

    when = many(value())
    option = string()
    values = many(value())
    when_booleans = many(boolean())
    when_integers = numbers()
    when_strings = many(string())
    values_booleans = many(boolean())
    values_integers = numbers()
    values_strings = many(string())


class OptionSchema(Schema):
    name = string()
    label = string("A short name for a set-up screen.")
    description = string()
    type = string("`boolean`, `integer` or `string`.")
    default = value("For the usual number of players.")
    default_boolean = boolean("`default`, if that is its type.", null=True)
    default_integer = number("`default`, if that is its type.", null=True)
    default_string = string("`default`, if that is its type.", null=True)
    default_by_players = _by_players("default")
    minimum = number(null=True)
    maximum = number("The highest at any number of players.", null=True)
    maximum_by_players = _by_players("maximum")
    choices = many(string(), "The values of a `string`.")
    needs = many(
        NeedSchema,
        "The values that other options must have. A condition on the number of players, or on a range of "
        "values, is told only in `description`.",
    )


class ReasonSchema(Schema):
    reason = string("As a line of a score has it.")
    title = string("What to call it on a score sheet.")
    explanation = string(
        "How its points are worked out. For an option's `{name}`, put its value in the game; for a boolean "
        "option's, put its `description` if it is on, and otherwise nothing.",
        null=True,
    )


class VariantSchema(Schema):
    name = string()
    title = string()
    description = string()
    how_to_play = many(string(), "Short paragraphs of plain text for a newcomer, under the default options.")
    scoring = many(string(), "The same, on what scores and who wins.")
    aliases = many(string(), "Other names that are accepted.")
    players = numbers("The possible numbers of players.")
    usual_players = number()
    lowest_wins = boolean()
    partners = boolean("Whether it is played in partnerships, unless an option `partners` says otherwise.")
    reasons = many(ReasonSchema, "Its reasons for points.")
    counts = many(string(), "The names of what a result counts for each seat.")
    levels = many(string(), "The levels of bot that play it: the built-in ones, and then any installed ones.")
    options = many(OptionSchema)


VariantPageSchema = page_of(VariantSchema)
