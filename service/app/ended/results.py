"""The results of one player's games, for the export of all that is kept about them."""

from collections.abc import Iterator

from domain.visibility import Json
from service.app.ended.feed import Results
from service.app.play.listings import Listings
from service.time_slicing import paced

PAGE = 200
_NEWEST = 20


def results_of(player_id: str, listings: Listings, results: Results) -> Iterator[list[Json]]:
    """A page at a time, with each game once, as its result stood when it was read."""

    def listed(cursor: str | None, limit: int) -> tuple[list[Json], str | None]:
        page = listings.of_player(player_id, ("finished", "abandoned"), None, False, cursor, limit)
        played = (stored for stored in page.games if player_id in stored.game.player_ids)
        return [results.of_game(stored) for stored in paced(played)], page.next

    if not results.has_feed:
        page, cursor = listed(None, PAGE)
        yield page
        while cursor:
            page, cursor = listed(cursor, PAGE)
            yield page
        return
    # The feed also has the games that have been deleted, but not yet those that have only just ended.
    pending = {result["game_id"]: result for result in listed(None, _NEWEST)[0] if result["number"] is None}
    after, sent = 0, set[str]()  # A game that is voided meanwhile comes round again.
    while page := results.latest_of_player(player_id, after, PAGE):
        yield [result for result in page if result["game_id"] not in sent]
        after = page[-1]["number"]
        sent.update(result["game_id"] for result in page)
    yield [result for game_id, result in pending.items() if game_id not in sent]
