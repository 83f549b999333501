"""What can be told to be wrong with a game before a card is dealt."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from traceback import walk_tb
from typing import Any

from domain.cards import SUITS
from domain.events import RULES_REVISION
from domain.parsing import bare
from domain.variants.deal_plan import DealPlan
from domain.variants.options import MAX_DEALS, Option
from domain.variants.rules import Rules
from domain.variants.typecheck import mistyped
from domain.variants.variant import Variant

SEATS = range(2, 7)
TALLIES = ("games", "won", "lost", "forfeited", "deals")
"""A player's statistics count these in every game, beside its own counts."""

NAME = re.compile("[a-z0-9_]{1,40}")
A_NAME = "1 to 40 lower-case letters, digits and underscores"
_SETTINGS = {"counted": tuple[str, ...], "lowest_wins": bool, "pass_count": int, "side_of": tuple[int, ...]}

Checks = Iterator[tuple[object, str]]
"""What must hold, and what to say if it does not. Each may rely on those before it."""


def fault_in(variant: Any, others: Collection[Variant]) -> str | None:
    """The first thing that keeps it from being offered beside `others`. The game's own code may raise."""
    return next((fault for holds, fault in _variant(variant, others) if not holds), None)


def _variant(variant: Variant, others: Collection[Variant]) -> Checks:
    yield from _typed(variant, Variant, "Variant")
    yield NAME.fullmatch(variant.name), f"The name {variant.name!r} should be {A_NAME}."
    taken = {bare(name): other for other in others for name in (other.name, *other.aliases)}
    for name in (variant.name, *variant.aliases):
        other = taken.get(bare(name))
        yield not other, f"The name {name!r} is in use, by {other and other.title}."
    counts = variant.players
    yield set(counts) <= set(SEATS), f"A game is for {SEATS[0]} to {SEATS[-1]} players, not {counts}."
    yield list(counts) == sorted(set(counts)), f"players should rise, unlike {counts}."
    yield variant.usual_players in counts, f"usual_players, {variant.usual_players}, is not among {counts}."
    names = [option.name for option in variant.options]
    yield "deals" in names, "It needs an option deals, which deals_option makes."
    yield from _once_each(names, "The option")
    for option in variant.options:
        for holds, fault in _option(option, variant, others):
            yield holds, f"The option {option.name!r} {fault}"
    board = variant.read_options({"deals": 1, **variant.board_defaults}, variant.usual_players)
    for name, choices in variant.board_choices.items():
        yield board.get(name) in choices, f"board_choices leaves out a board's own value of {name!r}."
    for players in counts:
        try:
            rules = variant.rules(players, variant.read_options({}, players), RULES_REVISION)
            for holds, fault in _rules(rules, players):
                yield holds, f"For {players} players: {fault}"
        except Exception as error:
            *_, (frame, line) = walk_tb(error.__traceback__)
            place = f"at line {line} of {frame.f_globals['__name__']}"
            yield False, f"For {players} players, {place}, the rules raise {type(error).__name__}: {error}"


def _option(option: Option, variant: Variant, others: Collection[Variant]) -> Checks:
    yield NAME.fullmatch(option.name), f"should be named with {A_NAME}."
    for other in others:
        for kind in (theirs.type for theirs in other.options if theirs.name == option.name):
            yield kind == option.type, f"is of type {option.type}, but of type {kind} in {other.title}."
    is_bounded = option.minimum is not None and option.maximum is not None
    yield is_bounded or option.type != "integer", "needs a minimum and a maximum, or choices."
    for players in variant.players:
        try:
            option.read(option.default_for(players), players)
        except ValueError as error:
            yield False, f"has a wrong default for {players} players. {error}"
    for need in option.needs:
        is_known = any(other.name == need.option for other in variant.options)
        yield is_known, f"needs {need.option!r}, which is no option of this game."


def _rules(rules: Rules, players: int) -> Checks:
    yield from _typed(rules, Rules, "What rules returns")
    for name, kind in _SETTINGS.items():
        yield from _typed(getattr(rules, name), kind, name)
    yield rules.players == players, f"side_of has {rules.players} seats."
    yield set(rules.side_of) == set(range(rules.sides)), f"Number the sides from 0, unlike {rules.side_of}."
    yield rules.sides > 1, "There should be at least two sides."
    yield from _once_each(rules.pack, "The card")
    yield _overrides(rules, "score", "settle"), "The rules need a method score, or settle."
    for name in rules.counted:
        yield name not in TALLIES, f"The count {name!r} is one that every game has. Name it otherwise."
        yield NAME.fullmatch(name), f"The count {name!r} should be named with {A_NAME}."
    yield from _once_each(rules.counted, "The count")
    yield rules.counted == Rules.counted or _overrides(rules, "counts"), "counted needs a method counts."
    yield 1 <= rules.deals <= MAX_DEALS, f"A game has 1 to {MAX_DEALS} deals, not {rules.deals}."
    plans = [rules.plan(deal) for deal in range(1, rules.deals + 1)]
    for deal, plan in enumerate(plans, 1):
        yield from _typed(plan, DealPlan, f"plan({deal})")
        for holds, fault in _plan(plan, rules):
            yield holds, f"plan({deal}) {fault}"
    for phase, hooks in (("calling", ("caller", "choose_trump")), ("discarding", ("discard_count",))):
        is_missed = _overrides(rules, *hooks) and not any(phase in plan.order for plan in plans)
        yield not is_missed, f"The rules have {' or '.join(hooks)}, but no plan's order has {phase}."


def _plan(plan: DealPlan, rules: Rules) -> Checks:
    size, order = len(rules.pack), plan.order
    yield 0 < plan.hand_size * rules.players <= size, f"deals {plan.hand_size} cards each from {size}."
    yield plan.turned_at in (None, *range(size)), f"turns card {plan.turned_at}, not 0 to {size - 1}."
    yield plan.trump in (None, *SUITS), f"has the trump {plan.trump!r}, not one of {', '.join(SUITS)}."
    yield 0 <= plan.pass_offset < rules.players, f"passes {plan.pass_offset} seats to the left."
    yield not plan.pass_offset or rules.pass_count > 0, "has a pass, but the rules have no pass_count."
    yield not plan.bidding or _overrides(rules, "legal_bids"), "has bidding, but the rules no legal_bids."
    yield from _once_each(order, "has an order in which")
    yield "playing" not in order, "has playing in its order, which is of the phases before the play."
    yield not plan.bidding or "bidding" in order, "has bidding, which its order leaves out."
    yield not plan.pass_offset or "passing" in order, "has passing, which its order leaves out."


def _typed(value: object, kind: object, path: str) -> Checks:
    return ((False, fault) for fault in mistyped(value, kind, path))


def _once_each(names: Iterable[Hashable], what: str) -> Checks:
    return ((times == 1, f"{what} {name!r} comes twice.") for name, times in Counter(names).items())


def _overrides(rules: Rules, *hooks: str) -> bool:
    return any(getattr(type(rules), hook) is not getattr(Rules, hook) for hook in hooks)
