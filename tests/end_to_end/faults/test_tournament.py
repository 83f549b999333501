"""A tournament that runs itself, on a real server whose processes are killed as its rounds start."""

import os
import random
import signal
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from domain.parsing import milliseconds, timestamp
from tests.end_to_end.faults.harm import Harm
from tests.service.features.tournaments.club import entrants, of, read, standings, tables, tournament_by
from tests.support.api import a_legal_move, ok, over_http
from tests.support.serving import TRICKLOG, Server, environment, eventually

pytestmark = pytest.mark.slow

ROUNDS, PLAYERS = 3, 10


def answer_to(ask):
    """None while the server is down."""
    with suppress(httpx.TransportError):
        answer = ask()
        assert answer.status_code != 500, answer.text
        return answer.json() if answer.is_success else None


def keep_playing(player, stop):
    while not stop.is_set():
        for game in (answer_to(lambda: player.get("/v1/games", my_turn="true", wait=1)) or {}).get(
            "items", ()
        ):
            view = answer_to(lambda game=game: player.get(f"/v1/games/{game['id']}"))
            if view and view["legal"]:
                answer_to(lambda view=view: player.move(view, a_legal_move(view)))
        # One who was marked away during an outage comes back, so that no table is left with nobody.
        for game in (answer_to(lambda: player.get("/v1/games", status="playing")) or {}).get("items", ()):
            if game["seats"][game["you"]]["away"]:
                answer_to(lambda game=game: player.post(f"/v1/games/{game['id']}/seats", {}))
        time.sleep(0.02)


@pytest.mark.timeout(300)
def test_each_round_starts_once_and_seats_each_player_once(tmp_path):
    with Server(tmp_path, "--web", 2, workers=2, env={"TRICKLOG_RATE_LIMITS": "off"}) as server:
        nobody, harm, stop = over_http(server.url), Harm(server, random.Random(1)), threading.Event()
        terms = {
            "rounds": ROUNDS,
            "duplicate": True,
            "turn_seconds": 2,
            "pause_seconds": 1,
            "level": "random",
        }
        terms |= {"options": {"hand_size": 1}, "starts_at": timestamp(int(time.time() * 1000) + 2000)}
        made = tournament_by(organiser := nobody.sign_up(), "oh_hell", **terms)
        players = entrants(nobody, made, PLAYERS)
        no_show, *keen = players

        def kill_the_workers():
            for pid in server.pids("lane turns"):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)

        def state(condition):
            found = answer_to(lambda: nobody.get(of(made)))
            return found and condition(found) and found

        with ThreadPoolExecutor(PLAYERS) as pool:
            playing = [pool.submit(keep_playing, player, stop) for player in keen]
            try:
                for number, fault in enumerate(
                    (kill_the_workers, harm.kill_a_web_process, harm.kill_redis), 1
                ):
                    due = eventually(
                        lambda n=number: state(lambda t: t["rounds_scored"] >= n - 1), "a round", 120
                    )
                    if due["next_round_at"]:
                        time.sleep(max(milliseconds(due["next_round_at"]) / 1000 - time.time() - 0.03, 0))
                    # The organiser asks for the same round as the workers start it.
                    pool.submit(answer_to, lambda n=number: organiser.post(of(made, "/rounds"), {"round": n}))
                    fault()
                eventually(lambda: state(lambda found: found["status"] == "finished"), "the end", 120)
            finally:
                stop.set()
                harm.redis.close()
        assert [each.result() for each in playing] == [None] * len(keen)

        assert read(nobody, made)["round"] == ROUNDS
        rounds = [tables(nobody, made, number) for number in range(1, ROUNDS + 1)]
        for found in rounds:
            seated = Counter(seat["player_id"] for table in found for seat in table["seats"])
            assert seated == {player.id: 1 for player in players} | {None: -PLAYERS % 4}
            assert {table["status"] for table in found} == {"finished"}
        for player in players:
            own = [read(player, made, f"/rounds/{number}")["you"]["id"] for number in range(ROUNDS, 0, -1)]
            assert [game["id"] for game in ok(player.get("/v1/games"))["items"]] == own
        rows = standings(nobody, made)
        assert (len(rows), rows[no_show.id]["percent"]) == (PLAYERS, 0)
        assert max(row["percent"] for row in rows.values()) > 0
        checked = subprocess.run(
            [*TRICKLOG, "check"], cwd=tmp_path, env=environment(), capture_output=True, text=True
        )
        assert checked.returncode == 0 and "all sound" in checked.stdout + checked.stderr, checked
        assert "standings" not in checked.stdout + checked.stderr
        for victim in ("Redis", "The turns worker"):
            assert f"{victim} was killed by signal 9" in server.all_output
