"""Making, playing and reading challenges."""

from flask import Blueprint, Response

from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.request_costs import Cost
from service.api.responses import json_response, located, repeated_if
from service.api.schemas.games import ViewSchema
from service.api.schemas.queries import PAGE, PageQuery, PlacesQuery, places_wanted
from service.api.schemas.requests import Nothing
from service.features.challenges.challenges import Challenges
from service.features.challenges.schemas import (
    BoardResultPageSchema,
    ChallengePageSchema,
    ChallengeSchema,
    NewChallengeSchema,
    StandingPageSchema,
)
from service.features.challenges.standings import Standings
from service.limits.definitions import GAMES

routes = Blueprint("challenges", __name__, url_prefix="/v1/challenges")


@routes.post("")
@operation(
    Operation(
        "createChallenge",
        {201: ChallengeSchema},
        (409,),
        access="token",
        scope="host",
        body=NewChallengeSchema,
        example={"variant": "spades", "boards": 4},
        idempotent=True,
    )
)
def create_challenge(call: Call) -> Response:
    """Make a challenge. Whoever is given its id may play it.

    A board is one deal: in Oh Hell, of `hand_size` cards each.
    In Spades, `bag_limit` is 1 and `bag_penalty` 10 unless they are set.
    """
    challenges = call.services.of(Challenges)
    stored, again = challenges.create(call.caller, call.idempotency_key, **call.body)
    response = json_response(challenges.shown([stored], call.caller)[0], 201)
    return repeated_if(again, located(response, f"/v1/challenges/{stored.challenge.id}"))


@routes.get("")
@operation(Operation("listChallenges", {200: ChallengePageSchema}, (409,), access="anyone", query=PageQuery))
def list_challenges(call: Call) -> Response:
    """List today's daily challenge of each variant, and then those that the caller made or played."""
    get = call.query.get
    return json_response(call.services.of(Challenges).page(call.caller, get("cursor"), get("limit", PAGE)))


@routes.get("/<challenge_id>")
@operation(Operation("getChallenge", {200: ChallengeSchema}, (409,), access="anyone"))
def get_challenge(call: Call, challenge_id: str) -> Response:
    """Read a challenge, with how far the caller has come in it."""
    challenges = call.services.of(Challenges)
    return json_response(challenges.shown([challenges.load(challenge_id)], call.caller)[0])


@routes.post("/<challenge_id>/games")
@operation(
    Operation(
        "playChallenge",
        {200: ViewSchema},
        (409,),
        scope="play",
        cost=Cost(GAMES),
        body=Nothing,
        idempotent=True,
    )
)
def play_challenge(call: Call, challenge_id: str) -> Response:
    """Begin or go on with the caller's first board that has not ended.

    Each board is played once, however it ends. With none left, or after the close, this is `challenge_over`.
    """
    return call.view(call.services.of(Challenges).play(challenge_id, call.player_id, call.idempotency_key))


@routes.get("/<challenge_id>/standings")
@operation(Operation("listStandings", {200: StandingPageSchema}, (409,), access="anyone", query=PlacesQuery))
def list_standings(call: Call, challenge_id: str) -> Response:
    """List the players who have ended a board, best first.

    The standings may be a few seconds old while the challenge is open, and are exact once it has closed.
    """
    challenge = call.services.of(Challenges).load(challenge_id).challenge
    return json_response(call.services.of(Standings).page(challenge, call.caller, *places_wanted(call.query)))


@routes.get("/<challenge_id>/boards/<int(max=999999):board>")
@operation(
    Operation(
        "listBoardResults", {200: BoardResultPageSchema}, (403, 409), access="anyone", query=PlacesQuery
    )
)
def list_board_results(call: Call, challenge_id: str, board: int) -> Response:
    """List how everyone did on one board, best first. Boards are numbered from 1.

    It is `forbidden` until the caller has played the board out, or the challenge has closed.
    """
    challenge = call.services.of(Challenges).load(challenge_id).challenge
    return json_response(
        call.services.of(Standings).board(challenge, board, call.caller, *places_wanted(call.query))
    )
