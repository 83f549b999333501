"""Who has played which board of a challenge, and so who may see it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from domain.competition.challenges import Challenge, is_given_up, is_played_out
from domain.events import GameCreated, Recorded
from domain.visibility import Viewer
from domain.visibility.challenges import may_see_board
from service.app.optional_history import required
from service.features.challenges.board_ids import board_game_id, board_of
from service.store.games.snapshots import StoredGame
from service.store.players.former_players import MOST_FORMER
from service.store.store import Store
from service.time_slicing import paced

if TYPE_CHECKING:
    from service.history.history import History


class Boards:
    def __init__(self, store: Store, history: "History | None") -> None:
        self._store = store
        self._history = history

    def played(self, challenges: Sequence[Challenge], player_id: str) -> list[list[str]]:
        """For each challenge, the ids of the player's games up to the first board that has not ended."""
        wanted = [
            [board_game_id(challenge, board, player_id) for board in range(1, challenge.boards + 1)]
            for challenge in paced(challenges)
        ]
        ended = self._ended([game_id for game_ids in wanted for game_id in game_ids])
        return [
            game_ids[: next((n for n, id_ in enumerate(game_ids) if id_ not in ended), len(game_ids))]
            for game_ids in wanted
        ]

    def may_see(self, challenge: Challenge, board: int, viewer: Viewer) -> bool:
        def played_out(player_id: str) -> bool:
            game_id = board_game_id(challenge, board, player_id)
            if stored := self._store.games.load(game_id, archived=False):
                return stored.game.ended and not is_given_up(stored.game)
            return any(is_played_out(e.result) for e in required(self._history).entries_of([game_id]))

        return may_see_board(challenge, self._store.clock.now(), viewer, played_out)

    def is_open_to(self, stored: StoredGame, viewer: Viewer) -> bool:
        """Whether someone may see all the cards of this ended game of a board."""
        challenge = self._challenge_of(stored.game.created)
        return challenge is not None and self.may_see(challenge, board_of(stored.id), viewer)

    def was_begun_before(self, challenge: Challenge, player_id: str) -> bool:
        """Whether a deleted player with the same identity began it, or may have."""
        external = self._store.identities.of(player_id)
        former = self._store.former_players.of(external) if external else {}
        if len(former) == MOST_FORMER and min(former.values()) >= challenge.created_at:
            return True
        game_ids = [board_game_id(challenge, 1, id_) for id_ in former if id_ != player_id]
        return bool(self._store.games.existing(game_ids) or required(self._history).recorded(game_ids))

    def is_sealed(self, log: Sequence[Recorded], game_id: str | None) -> bool:
        """Whether a fork of this log would hold the cards of an open challenge, so nobody may join it."""
        created = log[0].event if log else None
        if not isinstance(created, GameCreated):
            return False
        if challenge := self._challenge_of(created):
            return not challenge.is_closed(self._store.clock.now())
        # A replay's log has no invite, so the stored game is asked whether it is a sealed fork itself.
        stored = self._store.games.load(game_id) if created.forked_from and game_id else None
        return stored is not None and stored.game.created.invite is None

    def _challenge_of(self, created: GameCreated) -> Challenge | None:
        if not (created.challenge_id and self._history):
            return None
        stored = self._history.challenges.load(created.challenge_id)
        return stored.challenge if stored else None

    def _ended(self, game_ids: Sequence[str]) -> set[str]:
        """Redis is asked first, since a game leaves it only once it is in the feed, where it then stays."""
        history = required(self._history)
        in_redis = self._store.games.load_many(self._store.games.existing(game_ids))
        ended = {game_id for game_id, stored in in_redis.items() if stored and stored.game.ended}
        return ended.union(history.recorded(set(game_ids) - ended))
