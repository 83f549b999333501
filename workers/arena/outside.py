"""Other people's bots in the arena: installed ones, and programs that answer a line of JSON with a move."""

import json
from collections.abc import Sequence

from domain.events import Recorded
from domain.moves import Move
from domain.state import Game
from domain.visibility import Json, Profile
from domain.visibility.bots import question_for
from workers.outside.answers import legal_move
from workers.outside.installed import InstalledBot
from workers.outside.program import NoMove, Program

PREFIX = "exec:"
SILENCE_SECONDS = 10.0


class BotFailed(Exception):
    """The match cannot go on. The message names the bot and what it did."""


class OutsideBot:
    """One process, which plays one seat in game after game. It must be closed."""

    def __init__(self, name: str, seat: int) -> None:
        """Raises `BotFailed`."""
        self._name, self._seat = name, seat
        self._game_id, self._seen = "", 0
        try:
            is_command = name.startswith(PREFIX)
            self._program = Program(name.removeprefix(PREFIX)) if is_command else InstalledBot(name)
        except NoMove as failure:
            raise BotFailed(f"{name} {failure}") from None
        self.close = self._program.close

    def choose(self, game_id: str, game: Game, log: Sequence[Recorded]) -> Move:
        """A legal move. Raises `BotFailed`."""
        unseen = log[self._seen if game_id == self._game_id else 0 :]
        self._game_id, self._seen = game_id, len(log)
        profiles = {player_id: Profile(player_id, bot=True) for player_id in game.player_ids}
        question = question_for(self._seat, game, game_id, unseen, profiles)
        try:
            return legal_move(self._answer(question), game, self._seat)
        except NoMove as failure:
            unflushed = failure.reason == "timeout" and self._name.startswith(PREFIX)
            advice = " It must end each line and flush it." if unflushed else ""
            raise BotFailed(
                f"{self._name}, in seat {self._seat} of game {game_id}, {failure}{advice}"
            ) from None

    def _answer(self, question: Json) -> object:
        if isinstance(self._program, InstalledBot):
            return self._program.choose(question, SILENCE_SECONDS)
        line = self._program.ask(json.dumps(question), SILENCE_SECONDS)
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            answered = f"answered {line.decode(errors='replace').strip()[:80]!r}, which is not JSON."
            advice = "Anything but moves belongs on standard error."
            raise NoMove("illegal_move", "did not answer in JSON.", f"{answered} {advice}") from None
