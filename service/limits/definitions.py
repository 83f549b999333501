"""The limits that `TRICKLOG_LIMITS` can change, their defaults, and the refusal of a caller past one."""

from dataclasses import dataclass

from domain.refusals import Refusal


class Limited(Refusal):
    """Past a limit that waiting will lift."""

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__("rate_limited", detail)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    what: str
    """Fit to follow the number in a sentence."""
    seconds: int = 0
    """The length of its window; 0 for a limit on what is open at once."""
    block: int = 1
    """How much a process first takes at a time. With 1, it asks the store for each use."""

    def reached(self, most: int, retry_after: int) -> Limited:
        """`most` is the figure that is in force, which the settings may have changed."""
        return Limited(f"You have reached the limit of {most:,} {self.what}.", retry_after)


REQUESTS = Limit("requests", 120_000, "requests a minute", 60, block=32)
ANONYMOUS_REQUESTS = Limit("anonymous_requests", 30_000, "requests a minute without a valid token", 60, 16)
SIGNUPS = Limit("signups", 1000, "sign-ups from one address in 10 minutes", 600)
GAMES = Limit("games", 6000, "new games in 10 minutes", 600)
SEAT_CHANGES = Limit("seat_changes", 6000, "seat changes in 10 minutes", 600)
INVITATIONS = Limit("invitations", 20, "invitations to one player in 10 minutes", 600)
REPLAYS = Limit("replays", 3000, "replays in 10 minutes", 600)
EXPORTS = Limit("exports", 30, "exports in 10 minutes", 600)
HINTS = Limit("hints", 600, "hints a minute", 60)
CHALLENGES = Limit("challenges", 200, "new challenges a day", 86_400)
TOURNAMENTS = Limit("tournaments", 50, "new tournaments a day", 86_400)
ENTRIES = Limit("entries", 200, "entries and changes of partner in tournaments a day", 86_400)
REPORTS = Limit("reports", 50, "reports a day", 86_400)
UPLOAD_BYTES = Limit("upload_bytes", 32 * 2**20, "uploaded bytes a minute", 60)
HISTORY_EVENTS = Limit("history_events", 3_000_000, "events of history read a minute", 60, block=10_000)
STORED_BYTES = Limit("stored_bytes", 100 * 2**20, "bytes of replays and practice games a day", 86_400)
EMOTES = Limit("emotes", 5, "emotes in 10 seconds", 10)
MESSAGES = Limit("messages", 1000, "messages a second on one socket", 1)
STREAMS = Limit("streams", 500, "live connections")
ANONYMOUS_STREAMS = Limit("anonymous_streams", 1000, "live connections without a token")

LIMITS = {
    limit.name: limit
    for limit in (
        *(REQUESTS, ANONYMOUS_REQUESTS, SIGNUPS, GAMES, SEAT_CHANGES, INVITATIONS, REPLAYS, EXPORTS),
        *(CHALLENGES, HINTS, UPLOAD_BYTES, HISTORY_EVENTS, STORED_BYTES, EMOTES, MESSAGES),
        *(TOURNAMENTS, ENTRIES, REPORTS, STREAMS, ANONYMOUS_STREAMS),
    )
}
