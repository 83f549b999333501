"""What a feature declares. `service/features/__init__.py` lists them, and the core knows them only so."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Each of these is given features, or services that have them.
    from service.admin.backup.parts import SavedKeys, SavedTable
    from service.admin.check.findings import Findings
    from service.admin.progress import Progress
    from service.app.listener import Listener
    from service.app.services import Services
    from service.history.projection import Projection
    from service.settings import Settings


@dataclass(frozen=True)
class Job:
    """Work for a worker, which `store.schedule` asks for under this name."""

    name: str
    run: Callable[[Services, str], None]
    """Given an id that is due. It may come late or twice, and comes again until it removes the entry.

    To ask for an id that has an entry changes nothing, so after removing it, look once more for work.
    """
    seconds: int
    """Its time limit."""
    at_once: int
    """How many threads each worker has for it."""
    is_wanted: Callable[[Settings], bool] = lambda _: True


@dataclass(frozen=True)
class Feature:
    routes: str | None = None
    """Its blueprint, as `module:name`, so that only a web process loads Flask."""
    messages: Sequence[str] = ()
    """Likewise, the schemas of what it sends unasked, for the specification."""
    listeners: Sequence[Callable[[Services], Listener]] = ()
    projections: Sequence[Projection] = ()
    jobs: Sequence[Job] = ()
    check_settings: Callable[[Settings], object] | None = None
    """Before a worker starts. Raises `SettingsError` if its jobs could never work."""
    saved_tables: Sequence[SavedTable] = ()
    saved_keys: Sequence[SavedKeys] = ()
    """A backup holds these two. What can be worked out again is left to `after_restore`."""
    after_restore: Callable[[Services], object] | None = None
    check: Callable[[Services, Findings, Progress], None] | None = None
    """Its part of `tricklog check`, which follows that of the projections."""
    needs_database: bool = False
    """Without one it is left out, but for its routes, which answer `no_database`."""
