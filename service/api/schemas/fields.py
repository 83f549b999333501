"""Fields that read a value as the domain's readers do, and say what was expected when they cannot."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError, fields

from domain.cards import read_card
from domain.dealing.hand_notation import read_deal, read_hand
from domain.parsing import one_of, quoted, true_or_false, whole_number
from domain.refusals import MAX_FAULTS
from service.api.schemas.names import MAX_NAME, read_name
from service.store import keys

MAX_WAIT_SECONDS = 30
MAX_ITEMS = 64
"""In a list that has no limit of its own. It is more than a pack has cards."""

_ABSENT: dict[str, Any] = {"required": "This field is required.", "null": "Expected a value, not null."}
# To leave `scope` out is to ask for every scope, which cannot be what an empty one means.
_NEVER_EMPTY = ("scope",)


class Request(Schema):
    """What a client sends. Unknown fields are refused."""

    error_messages: ClassVar[dict[str, str]] = {"type": "Expected an object."}  # type: ignore[misc]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        known = ", ".join(self.fields) or "none"
        self.error_messages["unknown"] = f"Unknown field. The fields here are: {known}."

    def load(self, data: Any, **options: Any) -> Any:
        if isinstance(data, dict) and len(data) > MAX_FAULTS:
            unknown = islice((name for name in data if name not in self.fields), MAX_FAULTS)
            data = {name: data[name] for name in (*self.fields, *unknown) if name in data}
        return super().load(without_empties(self, data), **options)


def without_empties(schema: Schema, data: Any) -> Any:
    """Less the optional fields that are an empty list or object, or that hold only such fields.

    Some generated clients send those for every field that their user has left alone.
    """
    if not isinstance(data, dict):
        return data
    kept = dict(data)
    for name, field in schema.fields.items():
        if name in kept and not field.required and name not in _NEVER_EMPTY:
            if isinstance(field, fields.Nested):
                kept[name] = without_empties(field.schema, kept[name])
            if kept[name] in ([], {}):
                del kept[name]
    return kept


class _List(fields.List[Any]):
    """Unlike marshmallow's, it checks its length before its items, and does not look for every fault."""

    default_error_messages = _ABSENT | {"invalid": "Expected a list."}

    def __init__(self, item: fields.Field[Any], longest: int, **options: Any) -> None:
        super().__init__(item, **options)
        self._longest = longest

    def _deserialize(self, value: Any, attr: str | None, data: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        if len(value) > self._longest:
            raise ValidationError(f"Expected at most {self._longest} items.")
        items, faults = [], dict[int, Any]()
        for index, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item, **options))
            except ValidationError as error:
                faults[index] = error.messages
                if _count(faults) >= MAX_FAULTS:
                    break
        if faults:
            raise ValidationError(faults)
        return items


class _ListOrText(_List):
    def __init__(self, item: fields.Field[Any], read_text: Callable[[str], Any]) -> None:
        super().__init__(item, MAX_ITEMS)
        self._text = _Read(read_text, "", {})

    def _deserialize(self, value: Any, attr: str | None, data: Any, **options: Any) -> list[Any]:
        if isinstance(value, str):
            return list(self._text.deserialize(value))
        return super()._deserialize(value, attr, data, **options)


def _count(messages: object) -> int:
    return sum(map(_count, messages.values())) if isinstance(messages, dict) else 1


class _Read(fields.Field[Any]):
    default_error_messages = _ABSENT

    def __init__(
        self, reader: Callable[[Any], Any], description: str, about: Mapping[str, Any], **options: Any
    ):
        super().__init__(metadata={"description": description, **about} if description else about, **options)
        self._reader = reader

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> Any:
        try:
            return self._reader(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


def _field(kind: str, reader: Callable[[Any], Any], description: str, required: bool, **about: Any) -> _Read:
    about = {name: value for name, value in about.items() if value is not None}
    return _Read(reader, description, {"type": kind, **about}, required=required)


def whole(
    description: str = "", least: int | None = None, most: int | None = None, required: bool = False
) -> _Read:
    reader = partial(whole_number, minimum=least, maximum=most)
    return _field("integer", reader, description, required, minimum=least, maximum=most)


def whole_read_by(
    reader: Callable[[Any], int], description: str, least: int, most: int | None = None
) -> _Read:
    return _field("integer", reader, description, False, minimum=least, maximum=most)


def whole_as_text(description: str) -> _Read:
    """A number that clients are to treat as opaque."""
    return _field("string", partial(whole_number, minimum=0), description, False)


def flag(description: str) -> _Read:
    return _field("boolean", true_or_false, description, False)


def any_card(description: str = "") -> _Read:
    return _field("string", read_card, description, False, example="QS")


def any_player_id(description: str = "") -> _Read:
    def read(value: object) -> str:
        if not isinstance(value, str) or not keys.is_id(player_id := value.strip().lower()):
            raise ValueError(f"Expected a player's id, which is 24 hexadecimal digits, not {quoted(value)}.")
        return player_id

    return _field("string", read, description, False)


def any_deal() -> fields.List[Any]:
    """Declared as lists of cards, but a hand or the whole deal may also be one text."""
    return _ListOrText(_ListOrText(any_card(), read_hand), read_deal)


def name_from(
    names: Iterable[str], description: str, required: bool = False, reader: Callable[[Any], str] | None = None
) -> _Read:
    """An open string in the specification, since generated clients stumble on a new member of an enum."""
    names = tuple(names)
    description = f"{description} One of {', '.join(f'`{name}`' for name in names)}."
    about = {"example": names[0], "x-extensible-enum": list(names)}
    return _field("string", reader or partial(one_of, names=names), description, required, **about)


def text(description: str, longest: int, required: bool = False) -> _Read:
    def read(value: object) -> str:
        if not isinstance(value, str) or not 1 <= len(value) <= longest:
            raise ValueError(f"Expected text of 1 to {longest} characters, not {quoted(value)}.")
        return value

    return _field("string", read, description, required, minLength=1, maxLength=longest)


def text_read_by(
    reader: Callable[[Any], Any], description: str, required: bool = False, **about: Any
) -> _Read:
    return _field("string", reader, description, required, **about)


def player_name(required: bool) -> _Read:
    description = f"1 to {MAX_NAME} characters of any script. Spaces around it are dropped."
    return _field("string", read_name, description, required, minLength=1, example="Ann")


def anything(description: str) -> _Read:
    """An object that the domain checks."""
    return _field("object", lambda value: value, description, False, additionalProperties=True)


def listed(item: fields.Field[Any], description: str = "", longest: int | None = None) -> fields.List[Any]:
    about: dict[str, Any] = {"description": description} if description else {}
    return _List(item, longest or MAX_ITEMS, metadata=about | ({"maxItems": longest} if longest else {}))


def query_flag(description: str) -> _Read:
    def read(value: str) -> bool:
        return one_of(value, ("true", "false", "1", "0")) in ("true", "1")

    return _field("boolean", read, description, False)


def limit(default: int, most: int) -> _Read:
    def read(value: str) -> int:
        return (
            most
            if value.isascii() and value.isdigit() and len(value) > 15
            else min(whole_number(value, 1), most)
        )

    return whole_read_by(read, f"How many to give: {default} unless set, and never more than {most}.", 1)


def wait(description: str) -> _Read:
    def read(value: str) -> float:
        try:
            seconds = float(value)
        except ValueError:
            seconds = math.nan
        if not seconds >= 0:
            raise ValueError(f"Expected a number of seconds, 0 or more, not {quoted(value)}.")
        return min(seconds, MAX_WAIT_SECONDS)

    return _field("number", read, f"{description} In seconds, cut to {MAX_WAIT_SECONDS}.", False, minimum=0)
