"""Every kind of stream and long poll ends when its token expires or its player is banned."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.service.api.scenes import at
from tests.support.api import OPERATOR_KEY, Client, ok
from tests.support.serving import eventually
from tests.support.web_processes import Scrape

pytestmark = pytest.mark.slow


FOR_EVER = {"banned_until": "2999-01-01T00:00:00Z"}


@contextmanager
def all_waiting(served, player, caller_for):
    """Gives what each kind of wait will end with. Nothing happens in the game, which is another's."""
    game = served.sign_up("Ben").create(seats="me open open open", visibility="public")
    replay = ok(player.post("/v1/replays", {"game_id": game["id"]}), 202)
    streams = [at(game, "/stream"), at(game, "/stream?notices=true"), "/v1/players/me/stream"]
    polls = [f"{at(game, rest)}?after={game['version']}" for rest in ("", "/events")]
    polls += ["/v1/games?my_turn=true", f"/v1/replays/{replay['id']}?"]
    caller, outcomes = caller_for(player), []
    with ThreadPoolExecutor(len(streams + polls)) as pool:
        answers = [pool.submit(caller.get, path) for path in streams + [f"{poll}&wait=30" for poll in polls]]
        yield answers, outcomes
        for answer in (answer.result(12) for answer in answers):  # Sooner than a stream's own comment.
            outcomes.append(answer.json()["code"] if answer.is_error else answer.headers["Content-Type"][:17])


def test_on_expiry(served):
    def brief(player):
        return Client(
            player.http, ok(player.post("/v1/players/me/tokens", {"expires_in_seconds": 3}), 201)["token"]
        )

    with all_waiting(served, served.sign_up(), brief) as (_, outcomes):
        pass
    assert outcomes == ["text/event-stream"] * 3 + ["unauthenticated"] * 4


def test_on_a_ban(served):
    operator, ann = Client(served.http, OPERATOR_KEY), served.sign_up()
    with all_waiting(served, ann, lambda player: player) as (answers, outcomes):
        eventually(lambda: Scrape(operator)("open_streams") >= len(answers), "them all to wait")
        assert not any(answer.done() for answer in answers)
        ok(operator.patch(f"/v1/players/{ann.id}", FOR_EVER))
    assert outcomes == ["text/event-stream"] * 3 + ["banned"] * 4
