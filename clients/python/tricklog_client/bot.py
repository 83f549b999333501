"""A runner for a bot. One stream tells it of every turn, however many games it plays."""

import math
import threading
from collections.abc import Callable
from copy import deepcopy

from tricklog_client.client import Client, Json, log, pause_after
from tricklog_client.errors import Refused
from tricklog_client.table import send_move

Choose = Callable[[Json, list[Json]], Json]


def run_bot(client: Client, choose: Choose, *, at_once: int = 8, until_idle: bool = False) -> None:
    """Play all of this player's games with `choose(view, events)`, and take the seats kept for them.

    Up to `at_once` threads call `choose`, each for a different game. A failure in one game is logged, and
    that game is tried again. It raises `Refused` if the token is no good, and returns only with `until_idle`,
    when no game is being played and no quick match is about to start.
    """
    if at_once < 1:
        raise ValueError(f"at_once must be 1 or more, not {at_once}.")
    me, turns = client.get("/v1/players/me", patience=math.inf)["id"], threading.Semaphore(at_once)
    games: dict[str, _Game] = {}
    untold: set[str] = set()
    ready = False
    try:
        for kind, news, _ in client.stream("/v1/players/me/stream"):
            over = set()
            if kind == "connected":  # It lists the running games anew, and not those that ended meanwhile.
                untold, ready = set(games), False
            match news:
                case {"type": "ready"}:
                    over, ready = untold, True
                case {"type": "game", "game": {"id": game_id} as summary} if _needs(summary, me):
                    untold.discard(game_id)
                    if game_id not in games:
                        games[game_id] = _Game(client, choose, me, turns, summary)
                    games[game_id].tell(summary)
                case {"type": "game", "game": {"id": game_id}} | {"type": "gone", "game_id": game_id}:
                    over = {game_id}
            for game_id in over & games.keys():
                games.pop(game_id).stop()
            if until_idle and ready and not games:
                return
    finally:
        for game in games.values():
            game.stop()


def _needs(summary: Json, me: str) -> bool:
    if summary["you"] is None:
        return summary["status"] == "waiting" and any(seat["reserved_for"] == me for seat in summary["seats"])
    if summary["status"] == "waiting":
        return bool(summary["quick_match"])  # That starts by itself, so the bot is not idle.
    return summary["status"] == "playing" and summary["seats"][summary["you"]]["away"] in (None, "timeout")


class _Game:
    """A thread that sleeps until there is news of its game. It holds nothing that the server lacks."""

    def __init__(
        self, client: Client, choose: Choose, me: str, turns: threading.Semaphore, summary: Json
    ) -> None:
        self._client, self._choose, self._me, self._turns = client, choose, me, turns
        self._summary, self._path = summary, f"/v1/games/{summary['id']}"
        self._news, self._stopped, self._choice_failed = threading.Event(), False, False
        self._view: Json = {}
        self._events: list[Json] = []
        self._event_id: str | None = None
        threading.Thread(target=self._run, daemon=True).start()

    def tell(self, summary: Json) -> None:
        self._summary = summary
        self._news.set()

    def stop(self) -> None:
        self._stopped = True
        self._news.set()

    def _run(self) -> None:
        failures = 0
        while True:
            self._news.wait(10 * pause_after(failures) if failures else None)
            with self._turns:
                self._news.clear()
                if self._stopped:
                    return
                try:
                    self._act(self._summary)
                    failures = 0
                except Exception:
                    failures += 1
                    log.exception("The bot failed in game %s, and will try again.", self._summary["id"])

    def _act(self, summary: Json) -> None:
        if summary["you"] is None:
            if summary["variant"] in getattr(self._choose, "variants", [summary["variant"]]):
                self._take_kept_seat(summary)
            else:
                (kept,) = (seat["seat"] for seat in summary["seats"] if seat["reserved_for"] == self._me)
                self._client.call("DELETE", f"{self._path}/seats/{kept}")
            return
        # A bot that cannot choose leaves its seat to the server's, rather than keep the table waiting again.
        if summary["seats"][summary["you"]]["away"] and not self._choice_failed:
            self._client.post(f"{self._path}/seats")
        if summary["you"] in summary["to_move"]:
            self._catch_up()
            if self._view["legal"]:
                self._choice_failed = True
                move = self._choose(deepcopy(self._view), list(self._events))
                if not isinstance(move, dict):
                    raise TypeError(f"choose must return a move as a dict, not {move!r}.")
                self._choice_failed = False
                try:
                    after = send_move(self._client, summary["id"], move, self._view["version"])
                except Refused:
                    self._choice_failed = True
                    raise
                if after is None or after["legal"]:  # The stream does not tell of a turn's second move.
                    self._news.set()

    def _take_kept_seat(self, summary: Json) -> None:
        try:
            self._client.post(f"{self._path}/seats")
        except Refused as refusal:
            if not (summary.get("room") and refusal.code == "forbidden"):
                raise
            log.info("The seat in game %s is left for the operator to give.", summary["id"])

    def _catch_up(self) -> None:
        while True:
            try:
                page = self._client.get(f"{self._path}/events", last_event_id=self._event_id, view=True)
            except Refused as refusal:
                if refusal.code != "history_changed":
                    raise
                self._events, self._event_id = [], None
                continue
            for event in page["items"]:
                self._view = event.pop("view", None) or self._view
            self._events += page["items"]
            self._event_id = page["event_id"]
            if page["next"] is None:
                return
