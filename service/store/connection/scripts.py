"""Lua scripts, each kept in a file beside its caller.

Redis refuses one that begins with `#!lua` before it runs, if it is full or read-only, or denies one of its
keys. `may_write.lua` checks the rest. A wake-up only says "look again", so scripts publish with `pcall`.
"""

import re
from hashlib import sha1
from pathlib import Path

_FILES = {f"{path.parent.name}/{path.stem}": path for path in Path(__file__).parents[2].glob("*/*/*.lua")}
_INCLUDE = re.compile(r"^--include (\S+)$", re.MULTILINE)


class Script:
    """`name` is its folder's and its own. A line `--include name` stands for that other file."""

    def __init__(self, name: str) -> None:
        source = source_of(name).encode()
        # fakeredis rejects the first line, which declares the script's flags.
        self.forms = [(text, sha1(text).hexdigest()) for text in (source, source.partition(b"\n")[2])]


def source_of(name: str) -> str:
    text = _FILES[name].read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda line: source_of(line[1]), text)


def script_names() -> list[str]:
    """Of every script, and every file that scripts include."""
    return sorted(_FILES)
