"""Who has played which board of a challenge, and so who may see it."""

from collections.abc import Sequence

from domain.competition.challenges import Challenge, is_given_up, is_played_out
from domain.events import GameCreated
from domain.visibility import Viewer
from domain.visibility.challenges import may_see_board
from service.app.listener import Listener
from service.app.services import Services
from service.features.challenges.board_ids import board_game_id, board_of
from service.features.challenges.repository import ChallengeRepository
from service.store.games.snapshots import StoredGame
from service.store.players.former_players import MOST_FORMER


class Boards(Listener):
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._history = services.history
        self._challenges = ChallengeRepository(services.history.database)

    def may_see(self, stored: StoredGame, viewer: Viewer) -> bool:
        """Whether it is an ended board of which they may see all the cards."""
        challenge = self._challenge_of(stored.game.created) if stored.game.ended else None
        return challenge is not None and self.is_open_to(challenge, board_of(stored.id), viewer)

    def is_sealed(self, created: GameCreated) -> bool:
        challenge = self._challenge_of(created)
        return challenge is not None and not challenge.is_closed(self._store.clock.now())

    def played(self, challenges: Sequence[Challenge], player_id: str) -> list[list[str]]:
        """For each challenge, the ids of the player's games up to the first board that has not ended."""
        wanted = [
            [board_game_id(challenge, board, player_id) for board in range(1, challenge.boards + 1)]
            for challenge in challenges
        ]
        ended = self._ended([game_id for game_ids in wanted for game_id in game_ids])
        return [
            game_ids[: next((n for n, id_ in enumerate(game_ids) if id_ not in ended), len(game_ids))]
            for game_ids in wanted
        ]

    def is_open_to(self, challenge: Challenge, board: int, viewer: Viewer) -> bool:
        def played_out(player_id: str) -> bool:
            game_id = board_game_id(challenge, board, player_id)
            if stored := self._store.games.load(game_id, archived=False):
                return stored.game.ended and not is_given_up(stored.game)
            return any(is_played_out(e.result) for e in self._history.entries_of([game_id]))

        return may_see_board(challenge, self._store.clock.now(), viewer, played_out)

    def was_begun_before(self, challenge: Challenge, player_id: str) -> bool:
        """Whether a deleted player with the same identity began it, or may have."""
        external = self._store.identities.of(player_id)
        former = self._store.former_players.of(external) if external else {}
        if len(former) == MOST_FORMER and min(former.values()) >= challenge.created_at:
            return True
        game_ids = [board_game_id(challenge, 1, id_) for id_ in former if id_ != player_id]
        return bool(self._store.games.existing(game_ids) or self._store.archive.recorded(game_ids))

    def _challenge_of(self, created: GameCreated) -> Challenge | None:
        stored = self._challenges.load(created.challenge_id) if created.challenge_id else None
        return stored.challenge if stored else None

    def _ended(self, game_ids: Sequence[str]) -> set[str]:
        """Redis is asked first, since a game leaves it only once it is in the feed, where it then stays."""
        in_redis = self._store.games.load_many(self._store.games.existing(game_ids))
        ended = {game_id for game_id, stored in in_redis.items() if stored and stored.game.ended}
        return ended.union(self._store.archive.recorded(set(game_ids) - ended))
