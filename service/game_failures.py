"""An installed game's code is a stranger's, so what goes wrong in it fails one table and no more."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from domain.events import GameCreated
from domain.refusals import Refusal
from domain.soundness import Unsound
from domain.variants import BUILT_IN, require_installed
from service.store.errors import Unavailable

log = logging.getLogger(__name__)

_UNGUARDED = nullcontext()


class GameFailed(Refusal):
    """It has been logged."""

    def __init__(self, variant: str) -> None:
        super().__init__("internal_error", f"The game {variant} failed. The server's log has the cause.")


def guarded(game_id: str, created: GameCreated) -> AbstractContextManager[None]:
    """Around whatever asks a game's rules. Raises `NotInstalled` or `GameFailed`."""
    return _UNGUARDED if created.variant in BUILT_IN else _guarded(game_id, created.variant)


@contextmanager
def _guarded(game_id: str, variant: str) -> Iterator[None]:
    require_installed(variant)
    try:
        yield
    except (Refusal, Unavailable):
        raise
    except (Exception, SystemExit) as error:
        log_discreetly(f"The game {variant} failed at table {game_id}.", error)
        raise GameFailed(variant) from None


def log_discreetly(message: str, error: BaseException) -> None:
    """With the error's type and where it was raised. Its own words are left out: they could name a card."""
    cause = str(error) if isinstance(error, Unsound) else type(error).__name__
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s %s", message, cause, extra={"fields": {"exception": where}})
