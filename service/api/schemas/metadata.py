"""The `metadata` of a game or a player, in requests and in answers."""

from typing import Any

from marshmallow import ValidationError, fields

from domain.metadata import MAX_ENTRIES, MAX_KEY, MAX_VALUE, BadMetadata, Metadata, read_metadata

_LIMITS = f"Up to {MAX_ENTRIES} strings, with keys of {MAX_KEY} characters and values of {MAX_VALUE}."


class _GivenMetadata(fields.Dict):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **options: Any) -> Metadata:
        try:
            metadata = read_metadata(value)
            for key, text in metadata.items():
                if "\0" in key + text:  # PostgreSQL could store it, but then fails every query of that JSON.
                    raise BadMetadata("Expected text with no NUL character.", None if "\0" in key else key)
            return metadata
        except BadMetadata as error:
            raise ValidationError({error.key: [str(error)]} if error.key else str(error)) from None


def given_metadata(description: str) -> fields.Field[Any]:
    return _GivenMetadata(values=fields.String(), metadata={"description": f"{description} {_LIMITS}"})


def shown_metadata(always: bool = True) -> fields.Field[Any]:
    about = {"description": "What the operator has noted. Whoever can see the thing can read it."}
    return fields.Dict(values=fields.String(), required=always, metadata=about)
