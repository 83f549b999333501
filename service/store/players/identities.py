"""Which player has which external id. An external id is kept only as a derived id, `external` here.

The player's record is the truth, and never changes its external id. An entry under the external id leads to
it. A guest who gains one lies in another partition than that entry, so the entry is claimed first and the
record follows. Whoever finds an entry whose record has not followed finishes the link, or drops the entry.
"""

from typing import Literal

from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.scripts import Script

_CLAIM, _ADOPT, _RELEASE = (Script(f"players/{step}_external") for step in ("claim", "adopt", "release"))

_FIRST_ISSUER = keys.first_issuer()

Link = Literal["linked", "taken", "has_another", "missing"]


class Identities:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def find(self, external: str) -> str | None:
        """The id of the player who has it. This writes nothing."""
        player_id = self.entry(external)
        return player_id if player_id and self.has(player_id, external) else None

    def first_issuer(self, unless_noted: str) -> str:
        """The issuer whose subjects were stored without its name. What is noted first stands."""
        if (noted := self.noted_issuer()) is not None:
            return noted
        found: bytes = self._client.run(_CLAIM, [_FIRST_ISSUER], [unless_noted], replicate=True)
        return found.decode()

    def noted_issuer(self) -> str | None:
        found: bytes | None = self._client.call("GET", _FIRST_ISSUER)
        return None if found is None else found.decode()

    def restore_issuer(self, issuer: str | None) -> None:
        self._client.gather([("DEL", _FIRST_ISSUER) if issuer is None else ("SET", _FIRST_ISSUER, issuer)])

    def link(self, player_id: str, external: str) -> Link:
        """It can be repeated, and of two who ask at once only one is `linked`."""
        while True:
            exists, own = self._client.call("HMGET", keys.player(player_id), "v", "external")
            if not exists:
                return "missing"
            if own and own.decode() != external:
                return "has_another"
            holder = self.claim(external, player_id)
            if holder == player_id and own:
                return "linked"
            if self.settle(external, holder) and holder != player_id:
                return "taken"

    def settle(self, external: str, player_id: str) -> bool:
        """Whether the player whom the entry names has this external id now. If not, the entry is dropped."""
        if keys.is_id(player_id) and self._client.run(
            _ADOPT, [keys.player(player_id)], [external], replicate=True
        ):
            return True
        self.release(external, player_id)
        return False

    def entry(self, external: str) -> str | None:
        found: bytes | None = self._client.call("GET", keys.external(external))
        return None if found is None else found.decode("latin-1")

    def of(self, player_id: str) -> str | None:
        own: bytes | None = self._client.call("HGET", keys.player(player_id), "external")
        return own.decode("latin-1") if own else None

    def has(self, player_id: str, external: str) -> bool:
        return keys.is_id(player_id) and self.of(player_id) == external

    def claim(self, external: str, player_id: str) -> str:
        """Write the entry unless there is one. Returns whom it names."""
        holder: bytes = self._client.run(_CLAIM, [keys.external(external)], [player_id], replicate=True)
        return holder.decode("latin-1")

    def release(self, external: str, player_id: str) -> bool:
        """Drop the entry if it names this player."""
        named = player_id.encode("latin-1")
        return bool(self._client.run(_RELEASE, [keys.external(external)], [named], replicate=True))
