"""The backend of a studio whose players stake coins in rooms: it signs users in, enters them and settles.

    python examples/studio.py open 100
    python examples/studio.py login ann
    python examples/studio.py enter ann 100
    python examples/studio.py listen --port 8001
    python examples/studio.py settle --follow
    python examples/studio.py balances

It needs `pip install ./clients/python standardwebhooks` and TRICKLOG_OPERATOR_KEY, and `listen` needs
TRICKLOG_WEBHOOK_SECRET. Its ledger is a SQLite file. Any command can be killed at any moment and run again:
a player has one stake in a game however often they ask, and no game is paid twice.
"""

import argparse
import math
import os
import sqlite3
import sys
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

from tricklog_client import Client, Cursor, Json, Refused, TricklogError, follow_results

FIRST_COINS = 1000
LONGEST_NAME = 40

# An entry holds a player's coins from before the server is asked until it is known which game they are for.
LEDGER = f"""
CREATE TABLE IF NOT EXISTS users (user TEXT PRIMARY KEY, player_id TEXT UNIQUE NOT NULL);
CREATE TABLE IF NOT EXISTS entries (
    key TEXT PRIMARY KEY, player_id TEXT NOT NULL, stake INTEGER NOT NULL, UNIQUE (player_id, stake));
CREATE TABLE IF NOT EXISTS stakes (
    game_id TEXT, player_id TEXT, stake INTEGER NOT NULL, paid INTEGER, PRIMARY KEY (game_id, player_id));
CREATE TABLE IF NOT EXISTS position (
    id INTEGER PRIMARY KEY CHECK (id = 1), epoch TEXT, after INTEGER NOT NULL);
INSERT OR IGNORE INTO position VALUES (1, NULL, 0);
CREATE VIEW IF NOT EXISTS balances AS SELECT user, player_id, {FIRST_COINS}
    + (SELECT coalesce(sum(coalesce(paid, 0) - stake), 0) FROM stakes WHERE player_id = users.player_id)
    - (SELECT coalesce(sum(stake), 0) FROM entries WHERE player_id = users.player_id) AS coins FROM users;
"""


def room_for(stake: int) -> str:
    """A room for each stake, so that none changes between taking the coins and seating the player."""
    return f"stake-{stake}"


def stake_in(game: Json) -> int:
    """Of a view, a result or a webhook, or 0. Only the operator sets metadata, so no player can fake one."""
    return int(game["metadata"].get("stake", 0)) if game["room"] else 0


def payouts(result: Json, stake: int) -> dict[str, int]:
    """The winners share the pot. With no winner, all who did not forfeit do. A void gives each stake back."""
    outcomes = {seat["player_id"]: seat["outcome"] for seat in result["seats"] if seat["player_id"]}
    winners = [id_ for id_, outcome in outcomes.items() if outcome == "won"]
    stayed = [id_ for id_, outcome in outcomes.items() if outcome != "forfeited"]
    sharing = list(outcomes) if result["voided"] else winners or stayed or list(outcomes)
    share, odd = divmod(stake * len(outcomes), len(sharing) or 1)
    return dict.fromkeys(outcomes, 0) | {id_: share + (place < odd) for place, id_ in enumerate(sharing)}


class Studio:
    def __init__(self, client: Client, db: sqlite3.Connection) -> None:
        self.client, self.db = client, db
        db.executescript(LEDGER)

    def open(self, stake: int, deals: int) -> None:
        """No bot fills its tables, so all that is won was staked by somebody."""
        terms = {
            "title": f"Spades for {stake} coins",
            "variant": "spades",
            "options": {"deals": deals},
            "start_in_seconds": 0,
            "entry": "operator",
            "metadata": {"stake": str(stake)},
        }
        print(self.client.call("PUT", f"/v1/rooms/{room_for(stake)}", terms)["name"])

    def login(self, user: str) -> None:
        """Print a token for the user's app, which may play for a day and do nothing else."""
        terms = {"scope": "play", "expires_in_seconds": 86_400}
        player = self.client.post("/v1/players", {"name": user[:LONGEST_NAME], "external_id": user, **terms})
        with self.db:
            self.db.execute("INSERT OR REPLACE INTO users VALUES (?, ?)", (user, player["id"]))
        print(player["token"])

    def enter(self, user: str, stake: int) -> None:
        """Take the stake and print the game's id. One who is at a table of this room already gets that."""
        found = self.db.execute("SELECT player_id FROM users WHERE user = ?", (user,)).fetchone()
        player_id = found[0] if found else sys.exit(f"{user} has never logged in.")
        self.finish_entries(player_id)
        with self.locked():
            game_id = self.table_of(player_id, stake)
            key = None if game_id else self.entry_for(player_id, stake)
        print(
            game_id or (self.seat(key, player_id, stake) if key else sys.exit(f"{user} has too few coins."))
        )

    def table_of(self, player_id: str, stake: int) -> str | None:
        """It looks at each of their unpaid games, so a stake comes back even if its webhook has not come."""
        unpaid = self.db.execute(
            "SELECT game_id FROM stakes WHERE player_id = ? AND paid IS NULL", (player_id,)
        )
        views = [self.hold(game_id, player_id) for (game_id,) in unpaid.fetchall()]
        for view in filter(None, views):
            has_left = view["seats"][view["you"]]["away"] in ("left", "removed")
            if stake_in(view) == stake and view["status"] in ("waiting", "playing") and not has_left:
                return str(view["id"])
        return None

    def entry_for(self, player_id: str, stake: int) -> str | None:
        """Its idempotency key, which a second tap shares. None if they have too few coins."""
        self.db.execute(
            "INSERT OR IGNORE INTO entries "
            "SELECT ?1, ?2, ?3 FROM balances WHERE player_id = ?2 AND coins >= ?3",
            (uuid.uuid4().hex, player_id, stake),
        )
        found = self.db.execute(
            "SELECT key FROM entries WHERE player_id = ? AND stake = ?", (player_id, stake)
        )
        return next((key for (key,) in found.fetchall()), None)

    def seat(self, key: str, player_id: str, stake: int) -> str:
        """Turn an entry into a stake in a game, or give it back."""
        try:
            game_id: str = self.acting_as(player_id).post("/v1/matches", {"room": room_for(stake)}, key=key)[
                "id"
            ]
        except Refused:
            with self.db:
                self.db.execute("DELETE FROM entries WHERE key = ?", (key,))
            raise
        with self.locked():
            self.db.execute("DELETE FROM entries WHERE key = ?", (key,))
            self.hold(game_id, player_id)  # The answer may be an old one, given again.
        return game_id

    def finish_entries(self, player_id: str | None = None) -> None:
        """Those that a killed `enter` has left: this player's, or everyone's."""
        left = self.db.execute("SELECT * FROM entries WHERE player_id = coalesce(?, player_id)", (player_id,))
        for entry in left.fetchall():
            with suppress(Refused):
                self.seat(*entry)

    def hold(self, game_id: str, player_id: str) -> Json | None:
        """Hold their stake if they sit in the game, and then give its view. Otherwise give the stake back.

        The ledger must be `locked`, so that nothing is written from a reading that has been overtaken.
        """
        try:
            view: Json = self.acting_as(player_id).get(f"/v1/games/{game_id}")
        except Refused as refusal:
            if refusal.code not in ("banned", "not_found"):
                raise
            return None  # The feed will tell whether they had a seat.
        if view["you"] is None:
            self.db.execute("DELETE FROM stakes WHERE game_id = ? AND player_id = ?", (game_id, player_id))
            return None
        self.db.execute(
            "INSERT OR IGNORE INTO stakes VALUES (?, ?, ?, NULL)", (game_id, player_id, stake_in(view))
        )
        return view

    def listen(self, port: int) -> None:
        """`seat.left` may come twice, or after the player has come back, so it only prompts a look."""
        verifier, studio = Webhook(os.environ["TRICKLOG_WEBHOOK_SECRET"]), self

        class Receiver(BaseHTTPRequestHandler):
            timeout = 10

            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                try:
                    message = verifier.verify(body, dict(self.headers))
                except WebhookVerificationError:
                    return self.send_error(401)
                if message["type"] == "seat.left" and stake_in(data := message["data"]):
                    with studio.locked():
                        studio.hold(data["game_id"], data["player_ids"][0])
                self.send_response(204)
                return self.end_headers()

        with HTTPServer(("127.0.0.1", port), Receiver) as server:
            print(f"http://127.0.0.1:{server.server_port}", flush=True)
            server.serve_forever()

    def settle(self, follow: bool) -> None:
        self.finish_entries()
        saved = Cursor(*self.db.execute("SELECT epoch, after FROM position").fetchone())
        for result, cursor in follow_results(self.client, saved, wait=follow, start_over=True):
            with self.locked():  # The payment and the position are saved together, or neither is.
                said = self.pay(result)
                self.db.execute("UPDATE position SET epoch = ?, after = ?", cursor)
            print(said, end="", flush=True)

    def pay(self, result: Json) -> str:
        """The result says who had a stake, and a payment is set, not added. So a void replaces it."""
        if not (stake := stake_in(result)):
            return ""
        game_id = result["game_id"]
        rows = {(game_id, player_id, stake, coins) for player_id, coins in payouts(result, stake).items()}
        if rows == set(self.db.execute("SELECT * FROM stakes WHERE game_id = ?", (game_id,))):
            return ""
        self.db.execute("DELETE FROM stakes WHERE game_id = ?", (game_id,))
        self.db.executemany("INSERT INTO stakes VALUES (?, ?, ?, ?)", rows)
        return f"{'voided' if result['voided'] else 'settled'} {game_id}\n"

    def balances(self) -> None:
        for user, coins in self.db.execute("SELECT user, coins FROM balances ORDER BY user"):
            print(user, coins)

    def acting_as(self, player_id: str) -> Client:
        return Client(self.client.url, self.client.token, player_id=player_id)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield


def main() -> None:
    parser = argparse.ArgumentParser(description="Stake coins on games of tricklog.")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--ledger", default="studio.sqlite")
    commands = parser.add_subparsers(dest="command", required=True)
    room = commands.add_parser("open", help="open the room for a stake")
    room.add_argument("stake", type=int)
    room.add_argument("--deals", type=int, default=4)
    commands.add_parser("login", help="print a token for a user's app").add_argument("user")
    enter = commands.add_parser("enter", help="take a user's stake and seat them in its room")
    enter.add_argument("user")
    enter.add_argument("stake", type=int)
    listen = commands.add_parser("listen", help="take webhooks, and give back the stakes of those who leave")
    listen.add_argument("--port", type=int, default=8001)
    commands.add_parser("settle", help="pay for ended games").add_argument("--follow", action="store_true")
    commands.add_parser("balances", help="print each user's coins")
    given = vars(parser.parse_args())
    if not 1 <= given.get("stake", 1) <= 10**9:
        parser.error("a stake is from 1 to 1,000,000,000")
    for name in ("TRICKLOG_OPERATOR_KEY", *["TRICKLOG_WEBHOOK_SECRET"] * ("port" in given)):
        if not os.environ.get(name):
            parser.error(f"set {name}")
    try:
        client = Client(given.pop("url"), os.environ["TRICKLOG_OPERATOR_KEY"], patience=math.inf)
    except ValueError as error:
        parser.error(str(error))
    with closing(sqlite3.connect(given.pop("ledger"), timeout=600)) as db:
        try:
            getattr(Studio(client, db), given.pop("command"))(**given)
        except TricklogError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
