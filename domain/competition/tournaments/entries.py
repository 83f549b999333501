"""Entering a tournament, naming a partner, and leaving it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from domain.competition.tournaments.games import table_rules
from domain.competition.tournaments.tournament import Tournament, check_takes_entries
from domain.refusals import Fault, Invalid, Refusal

EntryStatus = Literal["entered", "withdrawn", "removed"]


@dataclass(frozen=True)
class Entry:
    tournament_id: str
    player_id: str
    entered_at: int
    status: EntryStatus = "entered"
    partner_id: str | None = None
    """Whom they have named."""
    has_played: bool = False
    """They have been seated in a round."""

    @property
    def is_ranked(self) -> bool:
        """One who withdraws keeps what they have scored."""
        return self.status == "entered" or (self.status == "withdrawn" and self.has_played)


Entries = Mapping[str, Entry]
"""By player. It has at least those of the players who are named."""


def entered(
    tournament: Tournament, entries: Entries, player_id: str, partner_id: str | None, now: int
) -> Entry:
    check_takes_entries(tournament)
    entry = entries.get(player_id)
    if entry and entry.status == "removed":
        raise Refusal("forbidden", "The organiser has removed you from this tournament.")
    if entry and entry.status == "entered":
        raise Refusal("already_entered", "You have entered this tournament already.")
    entry = replace(entry, status="entered") if entry else Entry(tournament.id, player_id, now)
    return entry if partner_id is None else _naming(tournament, entries, entry, partner_id)


def with_partner(tournament: Tournament, entries: Entries, player_id: str, partner_id: str | None) -> Entry:
    check_takes_entries(tournament)
    entry = _found(entries, player_id)
    if entry.status != "entered":
        raise Refusal("not_found", "You have left this tournament. Enter it again first.")
    return _naming(tournament, entries, entry, partner_id)


def left(entries: Entries, player_id: str, is_removed: bool) -> Entry:
    entry = _found(entries, player_id)
    status: EntryStatus = "removed" if is_removed or entry.status == "removed" else "withdrawn"
    return replace(entry, status=status, partner_id=entry.partner_id if entry.has_played else None)


def _naming(tournament: Tournament, entries: Entries, entry: Entry, partner_id: str | None) -> Entry:
    if partner_id == entry.partner_id:
        return entry
    other = entries.get(partner_id or "")
    if not table_rules(tournament).partners:
        why = "This game has no partners."
    elif partner_id == entry.player_id:
        why = "Expected another player: you cannot be your own partner."
    elif entry.has_played:
        why = "You have played a round, so your partner cannot change."
    elif other and other.has_played and other.partner_id != entry.player_id:
        why = "This player has played a round, so their partner cannot change."
    elif other and other.partner_id not in (None, entry.player_id):
        why = "This player has named somebody else as their partner."
    else:
        return replace(entry, partner_id=partner_id)
    raise Invalid(Fault("/partner_id", why))


def _found(entries: Entries, player_id: str) -> Entry:
    if player_id not in entries:
        raise Refusal("not_found", "This player has not entered the tournament.")
    return entries[player_id]
