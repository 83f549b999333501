"""The process of an installed bot, which is the only one that imports it. It answers each line with a line.

The first names the bot, and is answered with its `variants` or its `fault`. Each later one is a question as
the arena puts it, and is answered with a `move`, or with what was `raised` and `where`.
"""

import json
import os
import sys
import traceback
from importlib.metadata import entry_points
from typing import Any

GROUP = "tricklog.bots"


def _load(level: str) -> tuple[Any, list[str] | None]:
    choose = entry_points(group=GROUP)[level].load()
    if not callable(choose):
        raise TypeError(f"Its entry point should be a function, not {type(choose).__name__}.")
    if (variants := getattr(choose, "variants", None)) is None:
        return choose, None
    if not isinstance(variants, list | tuple | set | frozenset) or {*map(type, variants)} != {str}:
        raise TypeError(f"Its variants should be a list of one or more names of games, not {variants!r}.")
    return choose, list(variants)


def _serve() -> None:
    # The bot gets other pipes than ours, so that it may print as it likes.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    wanted = json.loads(questions.readline())
    if wanted["niceness"]:
        os.nice(wanted["niceness"])
    try:
        choose, variants = _load(wanted["level"])
    except (Exception, SystemExit) as error:
        print(json.dumps({"fault": f"{type(error).__name__}: {error}"[:1000]}), file=answers)
        return
    print(json.dumps({"variants": variants}), file=answers)
    events: list[object] = []
    for asked in map(json.loads, questions):
        events = events[: asked["view"]["version"] - len(asked["events"])] + asked["events"]
        try:
            answer = json.dumps({"move": choose(asked["view"], list(events))})
        except Exception as error:
            traceback.print_exc()
            where = "".join(traceback.format_tb(error.__traceback__, -10))
            answer = json.dumps({"raised": type(error).__name__, "where": where})
        print(answer, file=answers)


if __name__ == "__main__":
    _serve()
