"""Where ended games go from Redis. This one stands for no database, and `service/history` has the real."""

from collections.abc import Collection
from pathlib import Path

from domain.terms import Status


class Archive:
    exists = False
    file: Path | None = None
    """Where it lies, if that is one file."""

    def packed_log(self, game_id: str) -> bytes | None:
        return None

    def idempotency_records(self, game_id: str) -> bytes:
        """As `idempotency.read_records` gave them; empty once they have expired."""
        return b""

    def recorded(self, game_ids: Collection[str]) -> dict[str, str]:
        """The commit id of the recorded end of each of these games that has one. None is ever forgotten."""
        return {}

    def voided(self, game_ids: Collection[str]) -> set[str]:
        return set()

    def games_of(
        self,
        player_id: str,
        statuses: Collection[Status],
        variant: str | None,
        before: tuple[int, str] | None,
        limit: int,
    ) -> list[tuple[int, str, bytes]]:
        """A player's newest games: time of creation, id and packed log. `before` is the first two."""
        return []

    def forget(self, player_id: str) -> None:
        """Drop a deleted player's list."""


NO_ARCHIVE = Archive()
