"""The values that each open string is known to take, which `openapi.yaml` lists as `x-extensible-enum`."""

import re
from collections.abc import Iterable
from typing import get_args

from domain import terms
from domain.competition.results import ForfeitReason, Outcome
from domain.events import EVENT_TYPES
from domain.logs.verdict import AuditCode
from domain.refusals import Code, Rule
from domain.seating.emotes import EMOTES
from domain.seating.reports import REPORT_REASONS
from domain.variants import VARIANTS
from domain.visibility.webhooks import WEBHOOK_TYPES


def _members(names: object) -> list[str]:
    """Of a `Literal`, or a union of them."""
    return (
        [names] if isinstance(names, str) else [name for part in get_args(names) for name in _members(part)]
    )


_REASONS = [reason for variant in VARIANTS.values() for reason in variant.reasons]
_BY_NAME: dict[str, Iterable[str]] = {
    # These words mean one thing wherever they stand.
    "variant": VARIANTS,
    "level": terms.LEVELS,
    "visibility": terms.VISIBILITIES,
    "phase": _members(terms.PhaseName),
    "away": terms.AWAY_REASONS,
    "by": terms.MOVERS,
    "emote": EMOTES,
    "outcome": _members(Outcome),
    "forfeit_reason": _members(ForfeitReason),
    "rule": _members(Rule),
    # These do, but for the schemas that are named.
    "kind": terms.SEAT_KINDS,
    "reason": _members(terms.EndReason),
    "Event.reason": _members(terms.AwayReason | terms.EndReason),
    "Line.reason": _REASONS,
    "Reason.reason": _REASONS,
    "Event.type": EVENT_TYPES,
    "ScoredDeal.type": ["deal_scored"],
    "Problem.code": _members(Code),
    "ReplayError.code": [*_members(AuditCode), "replay_failed"],
    "Emote.name": EMOTES,
    "Variant.name": VARIANTS,
    "Option.name": [option.name for variant in VARIANTS.values() for option in variant.options],
    "Need.option": [n.option for v in VARIANTS.values() for option in v.options for n in option.needs],
    "Webhook.type": WEBHOOK_TYPES,
    "WebhookData.reason": [*terms.AWAY_REASONS, *REPORT_REASONS],
    "OwnReport.reason": REPORT_REASONS,
    "Report.reason": REPORT_REASONS,
}
_WORD = r"`([\w./-]+)`"
_LISTING = re.compile(rf"^{_WORD}\.$|{_WORD}(?:(?:,? or |, ){_WORD})+")


def known_values(schema: str, field: str, description: str) -> list[str]:
    """From the domain if the field's name says what it is. Otherwise, those that its description lists.

    >>> known_values("Replay", "status", "`queued`, `running` or `done`. It follows `progress`.")
    ['queued', 'running', 'done']
    """
    listing = _LISTING.search(description)
    listed = re.findall(_WORD, listing[0]) if listing else []
    return list(dict.fromkeys(_BY_NAME.get(f"{schema}.{field}", _BY_NAME.get(field, listed))))
