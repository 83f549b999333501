"""What a player's name, a title or a room's name may be."""

import re
import unicodedata

from domain.parsing import quoted, without_overrides

MAX_NAME = 40
MAX_TITLE = 80

_ROOM_NAME = re.compile("[a-z0-9-]{1,40}")
# No character is composed of more code points than this.
_MOST_PARTS = 4
# Letters and symbols whose glyph is blank, and the unassigned code points that Unicode says to draw so.
_BLANK = re.compile(
    "[\u115f\u1160\u3164\uffa0\u2800\U00013441\U00013442\U0001d159\u2065\ufff0-\ufffc\U000e0000-\U000e0fff]"
)


def read_name(value: object, what: str = "name", longest: int = MAX_NAME) -> str:
    """The name as it is stored. Raises ValueError."""
    name = without_overrides(value).strip() if isinstance(value, str) else ""
    if len(name) <= longest * _MOST_PARTS:  # Putting a run of marks in order takes quadratic time.
        name = unicodedata.normalize("NFC", name)
    if not 1 <= len(name) <= longest:
        raise ValueError(f"Expected a {what} of 1 to {longest} characters, not {quoted(value)}.")
    kinds = {unicodedata.category(char) for char in _BLANK.sub("", name)}
    if kinds & {"Cc", "Zl", "Zp"}:
        raise ValueError(f"A {what} may not hold line breaks or control characters.")
    if kinds <= {"Cf", "Zs", "Mn", "Me"}:
        raise ValueError(f"A {what} needs a letter, digit or symbol that can be seen.")
    return name


def check_room_name(value: object) -> str:
    if not isinstance(value, str) or not _ROOM_NAME.fullmatch(value):
        raise ValueError(f"Expected 1 to 40 lower-case letters, digits and hyphens, not {quoted(value)}.")
    return value


def read_room(value: object) -> str:
    return check_room_name(value.strip().lower() if isinstance(value, str) else value)
