"""The operator looks players up, changes them and bans them."""

from domain.parsing import timestamp
from tests.service.api.scenes import (
    BID,
    NO_SUCH_ID,
    all_stored,
    at,
    at_once,
    listed,
    pointers,
    shared,
    unchanged,
)
from tests.support.api import READER_KEY, Client, ok, refused

FAR = "2999-01-01T00:00:00.000Z"


def path(player):
    return f"/v1/players/{player.id}"


def test_any_token_reads_a_player_but_only_staff_see_a_ban(api_with, ann, ben, operator):
    changed = ok(
        operator.patch(path(ann), {"name": " Annie ", "metadata": {"flag": "🇫🇷\1"}, "banned_until": FAR})
    )
    assert changed == {
        "id": ann.id,
        "name": "Annie",
        "bot": False,
        "metadata": {"flag": "🇫🇷\1"},
        "banned_until": FAR,
        "ban_reason": None,
        "note": None,
        "created_at": ok(operator.get("/v1/players/me/export", {"Tricklog-Player": ann.id}))["player"][
            "created_at"
        ],
    }
    reader = Client(api_with(reader_key=READER_KEY).http, READER_KEY)
    assert (
        ok(operator.get(path(ann)))
        == ok(reader.get(path(ann)))
        == ok(operator.patch(path(ann), {}))
        == changed
    )
    as_ben = operator.get(path(ann), headers={"Tricklog-Player": ben.id})
    assert ok(ben.get(path(ann))) == ok(as_ben) == changed | {"banned_until": None, "created_at": None}
    assert ok(ben.get(path(ben)))["metadata"] == {}


def test_an_unknown_or_deleted_player_is_not_found_and_leaves_nothing(ann, operator, redis_server):
    ok(operator.patch(path(ann), {"metadata": {"note": "a keepsake"}}))
    ok(ann.delete("/v1/players/me"), 204)
    assert b"keepsake" not in all_stored(redis_server)
    with unchanged(redis_server):
        for id_ in (ann.id, NO_SUCH_ID, "x", "%7Bht4%7D"):
            refused(operator.get(f"/v1/players/{id_}"), 404, "not_found")
            refused(operator.patch(f"/v1/players/{id_}", {"name": "Ann"}), 404, "not_found")


def test_a_player_is_found_by_exactly_their_external_id_and_nothing_is_made(operator, redis_server):
    ids = {text: operator.sign_up(external_id=text).id for text in ("auth0|Zoë+1&2", "7", " 7")}
    with unchanged(redis_server):
        for text, id_ in ids.items():
            assert listed(operator, "/v1/players", external_id=text) == [id_]
        assert ok(operator.get("/v1/players", external_id="8")) == {"items": [], "next": None}
        for query in ({"external_id": ""}, {"external_id": "x" * 256}):
            assert pointers(operator.get("/v1/players", **query)) == ["/external_id"]


def test_metadata_is_merged_and_an_empty_value_removes_its_key(ann, operator):
    ok(operator.patch(path(ann), {"metadata": {"a": "1", "b": "2"}}))
    assert ok(operator.patch(path(ann), {"metadata": {"a": "", "c": "3", "d": ""}}))["metadata"] == {
        "b": "2",
        "c": "3",
    }
    assert ok(operator.patch(path(ann), {"metadata": {}}))["metadata"] == {"b": "2", "c": "3"}
    assert pointers(ann.patch("/v1/players/me", {"metadata": {"b": "9"}})) == ["/metadata"]


def test_changes_at_once_are_all_kept_and_never_pass_the_limit(ann, operator):
    answers = at_once(
        *[lambda n=n: operator.patch(path(ann), {"metadata": {str(n): "x"}}) for n in range(20)]
    )
    kept = {str(n) for n, answer in enumerate(answers) if answer.is_success}
    assert len(kept) == 16 and set(ok(operator.get(path(ann)))["metadata"]) == kept


def test_a_change_with_any_fault_changes_nothing(ann, operator, redis_server):
    ok(operator.patch(path(ann), {"metadata": {str(n): "x" for n in range(16)}}))
    with unchanged(redis_server):
        for fault, pointer in [
            ({"metadata": {"one more": "x"}}, "/metadata"),
            ({"metadata": {"k" * 41: "x"}}, "/metadata"),
            ({"metadata": {"0": "x" * 501}}, "/metadata/0"),
            ({"metadata": {"0": 1}}, "/metadata/0"),
            ({"banned_until": "tomorrow"}, "/banned_until"),
            ({"banned_until": 1}, "/banned_until"),
            ({"name": " "}, "/name"),
        ]:
            assert pointers(operator.patch(path(ann), {"name": "Zed", "banned_until": FAR} | fault)) == [
                pointer
            ]
    assert len(ok(operator.patch(path(ann), {"metadata": {"0": "", "one more": "x"}}))["metadata"]) == 16


def test_a_banned_player_leaves_every_seat_and_is_refused_until_it_is_lifted(api, operator, ben):
    ann = operator.sign_up(external_id="user-1")
    playing, waiting = shared(ann, ben), ben.create(seats="me open open open")
    ann.join(waiting)
    seats = [{"kind": "me"}, {"kind": "open", "reserved_for": ann.id}, {"kind": "bot"}, {"kind": "bot"}]
    kept = ok(ben.post("/v1/games", {"variant": "spades", "seats": seats}), 201)
    ok(operator.patch(path(ann), {"banned_until": "2999-01-01T01:00:00+01:00"}))

    assert ben.view(playing)["seats"][0]["away"] == "left"
    assert [seat["kind"] for seat in ben.view(waiting)["seats"]] == ["human", "open", "open", "open"]
    assert ben.view(kept)["seats"][1]["reserved_for"] is None
    assert FAR in refused(ann.move(playing, BID), 403, "banned")["detail"]
    refused(operator.post("/v1/players", {"name": "Ann", "external_id": "user-1"}), 403, "banned")

    assert ok(operator.patch(path(ann), {"banned_until": "0001-01-01T00:00:00Z"}))["banned_until"] is None
    assert ok(ann.post(at(playing, "/seats")))["seats"][0]["away"] is None


def test_a_ban_runs_out_by_itself(api, ann, operator):
    ok(operator.patch(path(ann), {"banned_until": timestamp(api.store.clock.now() + 600_000)}))
    refused(ann.get("/v1/players/me"), 403, "banned")
    api.wait(600)
    ok(ann.get("/v1/players/me"))
    assert ok(operator.get(path(ann)))["banned_until"] is None


def test_the_reader_sees_a_private_game_as_the_operator_does_with_no_hand_or_invite(api_with, ann, operator):
    reader, game = Client(api_with(reader_key=READER_KEY).http, READER_KEY), ann.create()
    assert reader.view(game) == operator.view(game)
    assert (reader.view(game)["hand"], reader.view(game)["invite"]) == ([], None)
