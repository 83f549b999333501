"""A small bot that plays every game. Put your own ideas in `choose`."""

from typing import Any

Json = dict[str, Any]

RANKS = "23456789TJQKA"


def choose(view: Json, events: list[Json]) -> Json:
    """Bid the high cards and long trumps, and make the first call. Play high, or low where tricks cost."""
    legal = view["legal"]
    cards = sorted(legal["cards"], key=lambda card: RANKS.find(card[0]))
    match legal["type"]:
        case "blind":
            return {"type": "blind", "blind": False}
        case "bid":
            trumps = sum(card[1] == view["trump"] for card in view["hand"])
            tricks = sum(card[0] in "AK" for card in view["hand"]) + max(trumps - len(view["hand"]) // 4, 0)
            return {"type": "bid", "bid": min(legal["bids"], key=lambda bid: abs(bid - max(tricks, 1)))}
        case "call":
            return {"type": "call", "call": legal["calls"][0]["call"]}
        case "discard":
            return {"type": "discard", "cards": cards[: legal["count"]]}
        case "pass":
            return {"type": "pass", "cards": cards[-legal["count"] :]}
    return {"type": "play", "card": cards[0] if view["lowest_wins"] else cards[-1]}
