"""A client made from openapi.yaml by openapi-python-client, just as it comes."""

import json
import os
import pkgutil
import re
import subprocess
import sys
from datetime import datetime
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.api import OPERATOR_KEY
from tests.support.serving import Server, eventually
from tests.support.specification import SPECIFICATION, operations

pytestmark = pytest.mark.slow


PACKAGE = "tricklog_generated"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder, tools = tmp_path_factory.mktemp("generated"), Path(sys.executable).parent
    command = [tools / "openapi-python-client", "generate", "--path", SPECIFICATION, "--fail-on-warning"]
    run = subprocess.run(
        [*command, "--meta", "none", "--output-path", folder / PACKAGE],
        env=os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"},  # It runs ruff.
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        found = pkgutil.walk_packages(import_module(f"{PACKAGE}.api").__path__, f"{PACKAGE}.api.")
        yield SimpleNamespace(
            said=run.stdout + run.stderr,
            package=import_module(PACKAGE),
            models=import_module(f"{PACKAGE}.models"),
            operations={m.name.rpartition(".")[2]: import_module(m.name) for m in found if not m.ispkg},
        )


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """With a database and an operator, which some operations need."""
    with Server(tmp_path_factory.mktemp("served"), env={"TRICKLOG_OPERATOR_KEY": OPERATOR_KEY}) as server:
        yield server


class Caller:
    """`caller.get_game(id)` calls that generated operation, and gives what it parsed."""

    def __init__(self, generated, url, token=None):
        settings = {"raise_on_unexpected_status": True, "httpx_args": {"trust_env": False}}
        made = generated.package
        self._client = (
            made.AuthenticatedClient(url, token, **settings) if token else made.Client(url, **settings)
        )
        self._operations = generated.operations
        self.used = set()

    def __getattr__(self, name):
        def call(*path, status=None, **more):
            response = self._operations[name].sync_detailed(*path, client=self._client, **more)
            assert response.status_code == status if status else response.status_code < 300, response.content
            self.used.add(name)
            return response.parsed

        return call


@pytest.fixture
def nobody(generated, served):
    return Caller(generated, served.url)


@pytest.fixture
def ann(generated, served, nobody):
    return Caller(generated, served.url, nobody.create_player(body=generated.models.NewPlayer("Ann")).token)


def play(models, player, view):
    """The last view, and the kinds of move that it took to get there."""
    kinds = set()
    while view.status == "playing":
        if not (legal := view.legal):
            view = player.get_game(view.id, after=view.version, wait=30)
            continue
        choice = {
            "blind": {"blind": False},
            "bid": {"bid": 3},
            "pass": {"cards": legal.cards[: legal.count]},
            "play": {"card": next(iter(legal.cards), None)},
        }[legal.type_]
        move = models.Move(legal.type_, seen_version=view.version, **choice)
        view = player.make_move(view.id, body=move, idempotency_key=f"move-{view.version}")
        kinds.add(legal.type_)
    return view, kinds


def test_the_generator_has_no_warning_and_leaves_no_operation_out(generated):
    assert "warning" not in generated.said.lower()
    assert len(generated.operations) == len(operations())


def test_it_plays_a_whole_game_of_spades(generated, ann):
    models = generated.models
    options, setup = models.Options(deals=2, blind_nil=True), models.Setup(scores=[-200, 0])
    view, kinds = play(
        models, ann, ann.create_game(body=models.NewGame("spades", options=options, setup=setup))
    )
    assert (view.status, view.deal, kinds) == ("finished", 2, {"blind", "bid", "play"})
    assert view.last_deal.scores == view.scores == ann.list_events(view.id).items[-1].scores
    assert view.updated_at > view.created_at


def test_it_reads_a_refusal_as_a_problem(generated, ann):
    models = generated.models
    view = ann.create_game(body=models.NewGame("spades", setup=models.Setup(dealer=3)))
    problem = ann.make_move(view.id, body=models.Move("play", card="AS"), status=422)
    assert (problem.code, problem.rule) == ("illegal_move", "wrong_phase")
    assert (
        ann.make_move(view.id, body=models.Move("play", card="1Z"), status=422).errors[0].pointer == "/card"
    )


def test_it_reads_every_real_answer(generated, real_answers):
    for name, body in real_answers:
        again = getattr(generated.models, name).from_dict(body).to_dict()
        assert with_times_read(again) == with_times_read(body), name


def with_times_read(body):
    def read(found):
        return str(datetime.fromisoformat(found[0]))

    return json.loads(re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)", read, json.dumps(body)))


def use_a_studios_operations(models, operator, ann):
    me, ben = ann.get_me(), operator.create_player(body=models.NewPlayer("Ben"))
    operator.link_identity(body=models.NewIdentity(external_id="ben"), tricklog_player=ben.id)
    assert [player.id for player in operator.find_players(external_id="ben").items] == [ben.id]
    operator.update_player(ben.id, body=models.PlayerUpdate(name="Benjamin"))
    assert ann.get_player(ben.id).name == "Benjamin"

    seats = [models.SeatPlan("human", player_id=id_) for id_ in (me.id, ben.id)] + [
        models.SeatPlan("bot")
    ] * 2
    game = operator.create_game(body=models.NewGame("spades", seats=seats, rated=True))
    ann.send_emote(game.id, body=models.NewEmote(ann.list_emotes().items[0].name))
    ann.end_presence(game.id)
    assert ann.get_presence(game.id).seats == []
    assert [player.seat for player in ann.list_seated_players(game.id).items] == [0, 1]
    assert operator.kick_player(game.id, body=models.Kick(1)).seats[1].away == "removed"
    assert (
        operator.end_game(game.id, body=models.Ending([0])).winners == ann.get_result(game.id).winners == [0]
    )
    eventually(lambda: ann.list_ratings(me.id, variant="spades").items, "the game to be recorded")
    assert game.id in [result.game_id for result in operator.list_results().items]
    assert "spades" in [row.variant for row in ann.list_statistics(me.id).items]
    assert ann.get_leaderboard("spades").you is None
    assert operator.void_game(game.id).voided
    assert ann.export_me().player.id == me.id

    report = ann.create_report(body=models.NewReport(game.id, 1, "stalling"))
    assert operator.update_report(report.id, body=models.ReportChange("closed")).player_name == "Benjamin"
    assert operator.list_reports(player_id=ben.id).items == [operator.get_report(report.id)]
    assert operator.list_companions(ben.id).games == 0
    assert operator.get_activity(days=2).items[1].date and operator.get_status().key == "operator"
    ann.block_player(ben.id)
    assert [block.name for block in ann.list_blocks().items] == ["Benjamin"]
    ann.unblock_player(ben.id)

    operator.put_room("gold", body=models.RoomTerms("hearts", entry="operator"))
    assert operator.quick_match(body=models.NewMatch(room="gold"), tricklog_player=ben.id).room == "gold"
    assert [room.waiting for room in ann.list_rooms().items] == [1]
    operator.delete_room("gold")


def use_the_aids_and_a_challenge(models, ann):
    game = ann.create_game(body=models.NewGame("spades", aids=True, setup=models.Setup(dealer=3)))
    ann.make_move(game.id, body=ann.get_hint(game.id).move)
    assert ann.undo_move(game.id).seats[0].bid is None

    challenge = ann.create_challenge(body=models.NewChallenge("hearts", boards=1))
    assert challenge.id in [each.id for each in ann.list_challenges().items]
    play(models, ann, ann.play_challenge(challenge.id))
    assert ann.get_challenge(challenge.id).boards_played == 1
    assert eventually(lambda: ann.list_standings(challenge.id).you, "the standings").rank == 1
    assert ann.list_board_results(challenge.id, 1).you.counted


def use_a_tournament(models, operator, ann):
    made = ann.create_tournament(body=models.NewTournament("Friday night", "whist", 1, duplicate=True))
    assert made.id in [each.id for each in ann.list_tournaments().items]
    others = [operator.create_player(body=models.NewPlayer(f"Player {n}")).id for n in range(5)]
    for player_id in others:
        operator.enter_tournament(made.id, body=models.NewEntry(), tricklog_player=player_id)
    ann.enter_tournament(made.id, body=models.NewEntry())
    named = ann.change_entry(made.id, "me", body=models.NewEntry(partner_id=others[0]))
    assert named.entry.partner_name == "Player 0"
    ann.leave_tournament(made.id, others[-1])
    assert len(ann.list_entries(made.id).items) == 5
    game_id = ann.start_round(made.id, body=models.NewRound(round_=1)).game_id
    assert (ann.get_round(made.id, 1).you.id, ann.get_game(game_id).tournament_id) == (game_id, made.id)
    assert ann.get_log(game_id, status=403).code == "forbidden"
    assert ann.list_tournament_standings(made.id).you.rank == 1
    ann.call_off_tournament(made.id)
    assert ann.get_tournament(made.id).status == "abandoned"


def test_every_operation_works_through_it(generated, served, nobody, ann):
    models, operator = generated.models, Caller(generated, served.url, OPERATOR_KEY)
    assert (nobody.get_health().status, nobody.get_readiness().store) == ("ok", "ok")
    assert "# TYPE" in operator.get_metrics()
    assert "hearts" in [variant.name for variant in nobody.list_variants().items]

    ann.rename_me(body=models.PlayerChange("Annie"))
    assert ann.get_me().name == "Annie"
    ann.revoke_token(ann.create_token().id)
    assert [token.current for token in ann.list_tokens().items] == [True]

    match = ann.quick_match(body=models.NewMatch("dirty_lady"))
    assert match.id in [game.id for game in nobody.list_lobby(variant="dirty_lady").items]
    ann.leave_seat(match.id, match.you)

    seats = [models.SeatPlan(kind) for kind in ("open", "bot", "bot", "bot")]
    game = ann.create_game(body=models.NewGame("hearts", seats=seats, options=models.Options(deals=1)))
    view, kinds = play(models, ann, ann.take_seat(game.id, body=models.SeatRequest(seat=0)))
    assert (view.status, kinds) == ("finished", {"pass", "play"})
    assert [summary.id for summary in ann.list_games().items].count(game.id) == 1
    assert ann.stream_events(game.id).count("\ndata: ") == ann.list_events(game.id).version == view.version

    log = models.NewReplayLog.from_dict(ann.get_log(game.id).to_dict())
    replay = ann.create_replay(body=models.NewReplay(log=log))
    while replay.status in ("queued", "running"):
        replay = ann.get_replay(replay.id, wait=30)
    assert (replay.valid, replay.shuffle_verified, replay.scores) == (True, True, view.scores)
    assert ann.list_frames(replay.id, after=view.version - 1).items[0].view.winners == view.winners
    assert ann.fork_replay(replay.id, body=models.NewFork(at=10)).practice
    assert ann.fork_game(game.id, body=models.NewFork(at=10)).practice
    assert ann.list_game_frames(game.id, limit=1).items[0].seq == 1
    ann.delete_replay(replay.id)
    file = import_module(f"{PACKAGE}.types").File(BytesIO(json.dumps(log.to_dict()).encode("utf-16")))
    assert ann.create_replay_of_file(body=file).id != replay.id
    assert ann.get_rematch(game.id).rematch is None
    ann.call_off_game(ann.rematch(game.id).id)
    evening = ann.create_tournament(body=models.NewTournament("Friday night", "whist", 1))
    assert ann.get_tournament_qr_code(evening.id).link.endswith(evening.id)
    use_a_studios_operations(models, operator, ann)
    use_the_aids_and_a_challenge(models, ann)
    use_a_tournament(models, operator, ann)
    ann.delete_me()

    # This client reads a stream only when that has ended, which a player's own never does.
    assert set(generated.operations) - ann.used - nobody.used - operator.used == {"stream_my_games"}
