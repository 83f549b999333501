"""Writing the feed to a file for a warehouse: each line a `tricklog/1` log with its result."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from domain.variants import VARIANTS
from service.admin.games_file import games_file, line_of
from service.admin.overwriting import refuse_the_store
from service.admin.progress import Progress
from service.app.services import Services

_PAGE = 200


@dataclass
class Exported:
    epoch: str
    last_number: int
    lines: int = 0
    deleted: int = 0
    """Results that were left out, since their game's log is no longer kept."""
    not_installed: Counter[str] = field(default_factory=Counter)
    """Those that were left out for want of their game's package, by variant."""


def export(
    services: Services, path: Path, after: int, epoch: str | None, progress: Progress, replace: bool = False
) -> Exported:
    """Up to where the feed stood when it began. An earlier file is replaced only by a whole one."""
    results = services.feed
    refuse_the_store(path, services)
    with games_file(path, replace) as write:
        epoch, end = results.page(after, 1, epoch)["epoch"], results.head().number
        done = Exported(epoch, after)
        while done.last_number < end:
            progress("Results", done.last_number - after, end - after)
            limit = min(_PAGE, end - done.last_number)
            items = results.page(done.last_number, limit, epoch, with_logs=True)["items"]
            for result in items:
                if log := result.pop("log"):
                    write(line_of(log, result))
                    done.lines += 1
                elif result["variant"] in VARIANTS:
                    done.deleted += 1
                else:
                    done.not_installed[result["variant"]] += 1
            done.last_number = items[-1]["number"] if items else end
    return done
