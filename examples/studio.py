"""The backend of a studio whose players stake coins: it signs users in, seats tables and settles them.

    python examples/studio.py login ann
    python examples/studio.py seat table-1 ann ben cat dan --stake 100
    python examples/studio.py settle --follow
    python examples/studio.py balances

It needs `pip install ./clients/python` and TRICKLOG_OPERATOR_KEY. Its ledger is a SQLite file. Any command
can be killed at any moment and run again: no stake is taken twice, and no game is paid twice.
"""

import argparse
import hashlib
import json
import math
import os
import sqlite3
import sys
from contextlib import closing

from tricklog_client import Client, Cursor, Json, Refused, TricklogError, follow_results

FIRST_COINS = 1000
LONGEST_NAME = 40

LEDGER = f"""
CREATE TABLE IF NOT EXISTS users (user TEXT PRIMARY KEY, player_id TEXT UNIQUE NOT NULL);
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, terms TEXT NOT NULL, game_id TEXT);
CREATE TABLE IF NOT EXISTS stakes (
    table_id TEXT, player_id TEXT, stake INTEGER NOT NULL, paid INTEGER, PRIMARY KEY (table_id, player_id));
CREATE TABLE IF NOT EXISTS position (
    id INTEGER PRIMARY KEY CHECK (id = 1), epoch TEXT, after INTEGER NOT NULL);
INSERT OR IGNORE INTO position VALUES (1, NULL, 0);
CREATE VIEW IF NOT EXISTS balances AS
    SELECT user, player_id, {FIRST_COINS} + coalesce(sum(coalesce(paid, 0) - stake), 0) AS coins
    FROM users LEFT JOIN stakes USING (player_id) GROUP BY user;
"""


def payouts(result: Json, stake: int) -> dict[str, int]:
    """The winners share the pot. With no winner, all who did not forfeit do. A void gives each stake back."""
    outcomes = {seat["player_id"]: seat["outcome"] for seat in result["seats"] if seat["player_id"]}
    winners = [id_ for id_, outcome in outcomes.items() if outcome == "won"]
    stayed = [id_ for id_, outcome in outcomes.items() if outcome != "forfeited"]
    sharing = list(outcomes) if result["voided"] else winners or stayed or list(outcomes)
    share, odd = divmod(stake * len(outcomes), len(sharing))
    return dict.fromkeys(outcomes, 0) | {id_: share + (place < odd) for place, id_ in enumerate(sharing)}


class Studio:
    def __init__(self, client: Client, db: sqlite3.Connection) -> None:
        self.client, self.db = client, db
        db.executescript(LEDGER)

    def login(self, user: str) -> None:
        """Print a token for the user's app, which may play for a day and do nothing else."""
        terms = {"scope": "play", "expires_in_seconds": 86_400}
        player = self.client.post("/v1/players", {"name": user[:LONGEST_NAME], "external_id": user, **terms})
        with self.db:
            self.db.execute("INSERT OR REPLACE INTO users VALUES (?, ?)", (user, player["id"]))
        print(player["token"])

    def seat(self, table_id: str, users: list[str], stake: int, deals: int) -> None:
        """Take the stakes and print the game's id. `table_id` is the studio's, and makes a repeat safe."""
        terms = json.dumps([users, stake, deals])
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            repeat = self.db.execute("SELECT terms, game_id FROM tables WHERE id = ?", (table_id,)).fetchone()
            if repeat and repeat[0] != terms:
                sys.exit(f"{table_id} is a table with other users, stake or deals.")
            players = [self.player_with(user, 0 if repeat else stake) for user in users]
            if not repeat:
                self.db.execute("INSERT INTO tables VALUES (?, ?, NULL)", (table_id, terms))
                rows = [(table_id, player_id, stake) for player_id in set(players)]
                self.db.executemany("INSERT INTO stakes VALUES (?, ?, ?, NULL)", rows)
        plan = {
            "variant": "spades",
            "options": {"deals": deals},
            "turn_seconds": 60,
            "seats": [{"kind": "human", "player_id": player_id} for player_id in players],
            "metadata": {"table": table_id, "stake": str(stake)},
        }
        key = hashlib.sha256(table_id.encode()).hexdigest()  # Not every name would fit in a header.
        try:
            # The server remembers a key for a day, and the ledger remembers the game for good.
            game_id = (repeat and repeat[1]) or self.client.post("/v1/games", plan, key=key)["id"]
        except Refused:
            if not repeat:  # Or an earlier run may have made the game, which the stakes must wait for.
                with self.db:
                    self.db.execute("DELETE FROM stakes WHERE table_id = ?", (table_id,))
                    self.db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
            raise
        with self.db:
            self.db.execute("UPDATE tables SET game_id = ? WHERE id = ?", (game_id, table_id))
        print(game_id)

    def settle(self, follow: bool) -> None:
        saved = Cursor(*self.db.execute("SELECT epoch, after FROM position").fetchone())
        for result, cursor in follow_results(self.client, saved, wait=follow, start_over=True):
            with self.db:  # The payment and the position are saved together, or neither is.
                said = self.pay(result)
                self.db.execute("UPDATE position SET epoch = ?, after = ?", cursor)
            print(said, end="", flush=True)

    def pay(self, result: Json) -> str:
        """A payment is set, not added, so a void replaces it and a second reading changes nothing."""
        notes = result["metadata"]  # Only the operator can set it, so a player's own game never has a stake.
        if not {"table", "stake"} <= notes.keys():
            return ""
        changed = self.db.executemany(
            "UPDATE stakes SET paid = ?1 WHERE table_id = ?2 AND player_id = ?3 AND paid IS NOT ?1",
            [(coins, notes["table"], id_) for id_, coins in payouts(result, int(notes["stake"])).items()],
        )
        return f"{'voided' if result['voided'] else 'settled'} {notes['table']}\n" if changed.rowcount else ""

    def balances(self) -> None:
        for user, coins in self.db.execute("SELECT user, coins FROM balances ORDER BY user"):
            print(user, coins)

    def player_with(self, user: str, coins: int) -> str:
        found = self.db.execute("SELECT player_id, coins FROM balances WHERE user = ?", (user,)).fetchone()
        if found is None or found[1] < coins:
            sys.exit(f"{user} has too few coins." if found else f"{user} has never logged in.")
        return str(found[0])


def main() -> None:
    parser = argparse.ArgumentParser(description="Stake coins on games of tricklog.")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--ledger", default="studio.sqlite")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("login", help="print a token for a user's app").add_argument("user")
    seat = commands.add_parser("seat", help="take four users' stakes and start their game")
    seat.add_argument("table_id", help="a new name, or within a day that of a command to finish")
    seat.add_argument("users", nargs=4)
    seat.add_argument("--stake", type=int, default=100)
    seat.add_argument("--deals", type=int, default=4)
    commands.add_parser("settle", help="pay for ended games").add_argument("--follow", action="store_true")
    commands.add_parser("balances", help="print each user's coins")
    given = vars(parser.parse_args())
    if given.get("stake", 1) < 1:
        parser.error("--stake must be 1 or more")
    if not (key := os.environ.get("TRICKLOG_OPERATOR_KEY")):
        parser.error("set TRICKLOG_OPERATOR_KEY")
    try:
        client = Client(given.pop("url"), key, patience=math.inf)
    except ValueError as error:
        parser.error(str(error))
    with closing(sqlite3.connect(given.pop("ledger"))) as db:
        try:
            getattr(Studio(client, db), given.pop("command"))(**given)
        except TricklogError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
