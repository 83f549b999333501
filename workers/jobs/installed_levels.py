"""An installed level's moves in a worker."""

import logging
import time

from domain.moves import Move
from domain.visibility.bots import question_for
from service.store.games.snapshots import StoredGame
from service.store.store import Store
from workers.outside.answers import legal_move
from workers.outside.installed import InstalledBot
from workers.outside.program import NoMove

log = logging.getLogger(__name__)

MOVE_SECONDS = 5.0
LOSSES_BEFORE_REST, REST_SECONDS = 3, 30
"""A bot that keeps hanging or exiting is passed over for a while, or its tables would queue up behind it."""
_NICENESS = 10
"""It gives way to `strong`."""


class InstalledLevel:
    """For one thread. Each seat has a process of its own, so that none sees two hands of one game."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._by_seat: dict[int, InstalledBot] = {}
        self._losses, self._rests_until = 0, 0.0

    def choose(self, store: Store, stored: StoredGame, seat: int) -> Move | None:
        """A legal move, or None if the bot gave none, which is logged and counted."""
        if time.monotonic() < self._rests_until:
            store.metrics.failed(self.name, "resting")
            return None
        game = stored.game
        events, profiles = (
            store.games.entries(stored.id, 1, game.version),
            store.players.profiles(game.named_ids),
        )
        try:
            if seat not in self._by_seat:
                # What it prints could name a card, so that stays out of the log.
                self._by_seat[seat] = InstalledBot(self.name, quiet=True, niceness=_NICENESS)
            question = question_for(seat, game, stored.id, events, profiles)
            answer = self._by_seat[seat].choose(question, MOVE_SECONDS)
            self._losses = 0
            return legal_move(answer, game, seat)
        except NoMove as failure:
            said = f"The bot {self.name}, in seat {seat} of game {stored.id} at version {game.version}, "
            log.error("%s%s", said, failure.what, extra={"fields": {"exception": failure.where}})
            store.metrics.failed(self.name, failure.reason)
            if failure.reason in ("timeout", "exit"):
                self._lose(seat)
            return None

    def _lose(self, seat: int) -> None:
        if bot := self._by_seat.pop(seat, None):
            bot.close(0)
        self._losses += 1
        if self._losses >= LOSSES_BEFORE_REST:
            self._rests_until = time.monotonic() + REST_SECONDS
            log.error(
                "The bot %s keeps failing, so normal plays for it for %d seconds.", self.name, REST_SECONDS
            )
