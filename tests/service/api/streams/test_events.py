from tests.service.api.scenes import BID, at, events, finished, kinds, my_bid, pointers, shared, waiting
from tests.support.api import ok, refused


def page(player, game, **query):
    return ok(player.get(at(game, "/events"), **query))


def test_every_reader_gets_the_same_events_with_only_their_own_cards(api, ann, ben):
    game = shared(ann, ben, variant="hearts", options={"deals": 1})
    hands = [player.view(game)["hand"] for player in (ann, ben)]
    last = api.play(game, ann, ben)
    watched = events(api, game, invite=game["invite"])
    assert [event["seq"] for event in watched] == list(range(1, last["version"] + 1))
    for seat, player in enumerate((ann, ben)):
        seen = events(player, game)
        assert [{k: v for k, v in e.items() if k not in ("hand", "cards")} for e in seen] == watched
        own = [event for event in seen if "hand" in event or "cards" in event]
        assert kinds(own) == ["deal_started", "cards_passed", "passes_exchanged"]
        assert (own[0]["hand"], own[1]["seat"]) == (hands[seat], seat)


def test_pages_follow_on_with_no_gap(api, ann):
    game = finished(api, ann)
    pages = [page(ann, game, limit=30)]
    while pages[-1]["next"]:
        pages.append(page(ann, game, limit=30, after=pages[-1]["next"]))
    assert [len(found["items"]) for found in pages] == [30, 30, 14]
    assert [event for found in pages for event in found["items"]] == events(ann, game)
    assert {found["version"] for found in pages} == {74}
    assert page(ann, game, after=74).items() >= {"items": [], "next": None, "version": 74}.items()


def test_a_page_holds_five_hundred_unless_asked_and_never_more_than_a_thousand(api, ann):
    game = ann.create("hearts", "random random random random", options={"deals": 16, "target": 0})
    api.work(game)
    assert [len(page(ann, game, **asked)["items"]) for asked in ({}, {"limit": 5000})] == [500, 1000]
    sheet = page(ann, game, type="deal_scored")
    assert ([line["deal"] for line in sheet["items"]], sheet["next"]) == (list(range(1, 17)), None)
    first = page(ann, game, type="deal_scored", limit=10)
    assert (
        first["items"] + page(ann, game, type="deal_scored", after=first["next"])["items"] == sheet["items"]
    )


def test_only_the_games_latest_event_carries_the_view(ann):
    game = my_bid(ann)
    assert [event.get("view") for event in events(ann, game, view="true")] == [None, None, game]
    assert not any("view" in event for event in page(ann, game, view="true", limit=2)["items"])


def test_a_wait_for_one_type_sleeps_through_the_others(api, ann, redis_server):
    game = my_bid(ann)

    def poll():
        return ann.get(at(game, "/events"), type="trick_won", wait=30)

    with waiting(redis_server, "game", game["id"], poll) as answer:
        ok(ann.move(game, BID))
        api.play(game, ann, until=lambda view: view["last_trick"])
        assert kinds(ok(answer.result())["items"]) == ["trick_won"]


def test_a_position_that_the_log_does_not_hold_is_a_changed_history(ann):
    game = my_bid(ann)
    refused(ann.get(at(game, "/events"), after=game["version"] + 1), 409, "history_changed")
    assert pointers(ann.get(at(game, "/events"), type="deal_scorred", limit=0)) == ["/limit", "/type"]
