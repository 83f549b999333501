"""A message for the outside, which the script that stores its cause puts in its partition's outbox."""

from dataclasses import dataclass

from msgspec import msgpack

from service.store.errors import NewerFormat

FORMAT = 1


@dataclass(frozen=True)
class Webhook:
    id: str
    """In its game's or player's partition, and the same at every attempt."""
    body: str
    created_at: int
    """When it was first due."""
    not_before: int
    attempts: int = 0

    def encode(self) -> bytes:
        return msgpack.encode([FORMAT, self.body, self.created_at, self.not_before, self.attempts])

    @classmethod
    def decode(cls, webhook_id: str, data: bytes) -> "Webhook":
        found, *fields = msgpack.decode(data)
        if found > FORMAT:
            raise NewerFormat("webhook", found)
        return cls(webhook_id, *fields)
