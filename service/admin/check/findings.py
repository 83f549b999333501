"""What a check has found so far."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from domain.variants import NotInstalled
from service.store.damage import Unreadable, reading


@dataclass
class Findings:
    complain: Callable[[str], None]
    games: int = 0
    players: int = 0
    bad: int = 0
    rebuilt: Counter[str] = field(default_factory=Counter)
    results: int | None = None
    """How many the projections were rebuilt from; None with no database."""
    differed: list[str] = field(default_factory=list)
    """The projections that were not what the feed gives, and have been replaced."""
    not_installed: set[str] = field(default_factory=set)
    """The variants whose games and challenges were passed over."""

    def fault(self, complaint: str) -> None:
        self.bad += 1
        self.complain(complaint)

    @contextmanager
    def about(self, subject: str) -> Iterator[None]:
        try:
            with reading():
                yield
        except Unreadable as error:
            if isinstance(error.__cause__, NotInstalled):
                self.not_installed.add(error.__cause__.variant)
            else:
                self.fault(f"{subject}: {error}")
