"""Which webhooks go into the outbox, and what must be settled about one when its time comes."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import msgspec

from domain.competition.results import result_of
from domain.decide import Step
from domain.events import CardsDiscarded, SeatAway
from domain.timing.schedule import last_call
from domain.visibility import Json, shown_result
from domain.visibility.webhooks import WebhookType, deletion_message, game_messages, message
from domain.visibility.whose_turn import begins_a_turn, expected
from service.app.listener import Listener
from service.app.services import Services
from service.features.webhooks.outbox import Outbox
from service.game_failures import guarded
from service.store import keys
from service.store.damage import Unreadable, reading
from service.store.errors import Unavailable
from service.store.jobs.webhook import Webhook

log = logging.getLogger(__name__)

LOOK_AGAIN_MS = 15_000
"""For a player who was present when their `turn.waiting` came due. It grows with the length of the turn."""


class WebhookMessages(Listener):
    def __init__(self, services: Services) -> None:
        self._store, settings = services.store, services.settings
        self._wanted = settings.webhook_events if settings.webhook_url else ()
        self._nudge_ms = settings.nudge_seconds * 1000

    def webhooks_of_steps(self, game_id: str, steps: Sequence[Step]) -> list[Webhook]:
        return [
            Webhook(keys.new_id(game_id), _text(body), at, at)
            for step in (steps if self._wanted else ())
            for at, body in game_messages(game_id, *step, self._wanted, self._nudge_ms)
        ]

    def webhook_of_deletion(self, player_id: str) -> Webhook | None:
        if "player.deleted" not in self._wanted:
            return None
        now = self._store.clock.now()
        return Webhook(keys.new_id(player_id), _text(deletion_message(player_id, now)), now, now)

    def happened(self, id_: str, kind: WebhookType, data: Json) -> None:
        if kind in self._wanted:
            now = self._store.clock.now()
            Outbox(self._store.client).put(Webhook(id_, _text(message(kind, now, data)), now, now))
            self._store.schedule.announce("webhooks", id_)

    def prepare(self, webhook: Webhook) -> Webhook | None:
        """A webhook that is due, as it is to be sent, or with a later `not_before`. None if it has lapsed."""
        body = msgspec.json.decode(webhook.body)
        data = body["data"]
        try:
            with reading():
                if body["type"] == "turn.waiting":
                    return self._nudge(webhook, data)
                if "result" in data and data["result"] is None:
                    data["result"] = self._result(data["game_id"], data["version"])
                    return replace(webhook, body=_text(body))
        except Unreadable as error:
            log.warning("Webhook %s goes as it is, since its game is damaged: %s.", webhook.id, error)
        return webhook

    def _nudge(self, webhook: Webhook, data: Json) -> Webhook | None:
        games, (player_id,), seat = self._store.games, data["player_ids"], data["seat"]
        stored = games.load(data["game_id"], archived=False)
        if stored is None or stored.game.version < data["version"] or player_id not in expected(stored.game):
            return None
        if stored.game.version > data["version"]:
            since = [entry.event for entry in games.entries(stored.id, data["version"] + 1)]
            # In either case they have a later message of their own.
            if begins_a_turn(since) or any(
                isinstance(e, SeatAway | CardsDiscarded) and e.seat == seat for e in since
            ):
                return None
        # One who has just put their phone away still counts as present, so that holds it back only so long.
        now, latest = self._store.clock.now(), last_call(stored.game)
        if now >= latest or player_id not in self._store.presence.players_at(stored.id):
            return webhook
        later = min(now + max(LOOK_AGAIN_MS, (now - stored.game.asked_at) // 10), latest)
        return replace(webhook, created_at=later, not_before=later)

    def _result(self, game_id: str, version: int) -> Json | None:
        """None if the game has been deleted, or this end of it was undone or is not the recorded one."""
        stored = self._store.games.load(game_id)
        if stored is None or not stored.game.ended or stored.game.version != version:
            return None
        with suppress(Unavailable):  # Webhooks go on while the database is down.
            if self._store.archive.recorded([game_id]).get(game_id, stored.commit) != stored.commit:
                return None
        events = [entry.event for entry in self._store.games.entries(game_id)]
        with guarded(game_id, stored.game.created):
            return shown_result(game_id, result_of(stored.game, events))


def _text(body: Json) -> str:
    return msgspec.json.encode(body).decode()
