"""What the operator notes and decides is in the feed, and outlasts the game's stay in Redis."""

from tests.service.api.scenes import at
from tests.support.api import ok

NOTES = {"stake": "50", "odd\x01{}": "'; --\x01♠"}


def test_a_decided_game_is_recorded_and_archived_with_its_metadata(api, ann, ben, operator):
    seats = [{"kind": "human", "player_id": player.id} for player in (ann, ben)] + [{"kind": "bot"}] * 2
    game = ok(operator.post("/v1/games", {"variant": "spades", "seats": seats, "metadata": NOTES}), 201)
    ok(operator.post(at(game, "/kick"), {"seat": 1}))
    result, view = ok(operator.post(at(game, "/end"), {"winners": [1]}, key="k")), ann.view(game)
    assert [seat["outcome"] for seat in result["seats"]] == ["lost", "forfeited", "lost", "won"]
    api.hand_over()
    api.hand_over()
    api.wait(601)
    api.hand_over()
    assert api.store.games.load(game["id"], archived=False) is None
    (entry,) = ok(operator.get("/v1/results", log="true"))["items"]
    assert entry.pop("log")["events"][0]["metadata"] == entry["metadata"] == NOTES
    assert entry == result | {"number": 1} == ok(operator.post(at(game, "/end"), {"winners": [1]}, key="k"))
    assert ann.view(game) == view
