"""The closed sets of names that events, states and the API share. Stored games hold these very words."""

from typing import Literal, get_args

Status = Literal["waiting", "playing", "finished", "abandoned"]
PhaseName = Literal["bidding", "passing", "playing", "calling", "discarding"]
Visibility = Literal["private", "public"]
SeatKind = Literal["human", "bot", "open"]
Level = Literal["random", "easy", "normal", "strong"]
MoveType = Literal["bid", "blind", "pass", "play", "call", "discard"]
MovedBy = Literal["player", "bot", "clock"]
"""`bot` also stands for the bot that plays for an away player."""
AwayReason = Literal["left", "timeout", "deleted", "removed", "kicked"]
"""A player whom the operator has `removed` can never return. One whom another player has `kicked` may."""
LeaveReason = Literal["removed"]
"""Why a seat was left before the start, unless its player chose to."""
AbandonReason = Literal["called_off", "everyone_left", "idle", "operator", "taken_back"]
FinishReason = Literal["decision"]
"""Why a game finished before its rules ended it."""
EndReason = Literal[AbandonReason, FinishReason]
Admission = Literal["open", "host", "operator"]
"""Who may come to a quick match's table: anyone, a token with that scope, or whom the operator enters."""
OriginField = Literal["room", "tournament_id"]
"""The API's field for each kind of thing that has tables."""

STATUSES: tuple[Status, ...] = get_args(Status)
VISIBILITIES: tuple[Visibility, ...] = get_args(Visibility)
SEAT_KINDS: tuple[SeatKind, ...] = get_args(SeatKind)
ORIGIN_FIELDS: tuple[OriginField, ...] = get_args(OriginField)
LEVELS: tuple[Level, ...] = get_args(Level)
MOVERS: tuple[MovedBy, ...] = get_args(MovedBy)
AWAY_REASONS: tuple[AwayReason, ...] = get_args(AwayReason)
ABANDON_REASONS: tuple[AbandonReason, ...] = get_args(AbandonReason)
