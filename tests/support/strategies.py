"""Hypothesis strategies for what is stored. They follow the events' annotations, so a new field joins in."""

from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints

from hypothesis import strategies as st

from domain.events import Event
from service.store.games.codec import Entry
from tricklog.conformance.choices import EVERY_CARD

IDS = st.binary(min_size=12, max_size=12).map(bytes.hex)
TIMES = st.integers(0, 10**13 - 1)
COMMITS = st.sampled_from(["00000000", "00c0ffee"]) | st.binary(min_size=4, max_size=4).map(bytes.hex)


@cache
def values_of(kind):
    """Any value of the type that MessagePack can hold, whether or not a game could lead to it."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is int:
        return st.integers(-(2**63), 2**63 - 1)
    if kind is str:
        return st.sampled_from(EVERY_CARD) | st.text(max_size=8)
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        # `builds` leaves a field at its default only if it is given no strategy for it.
        given = {field.name: values_of(hints[field.name]) for field in fields(kind)}
        return st.builds(kind, **given) | st.builds(kind, **{name: given[name] for name in _needed(kind)})
    if origin in (Union, UnionType):
        return st.one_of(*map(values_of, arguments))
    if origin is tuple and arguments[-1] is ...:
        return st.lists(values_of(arguments[0]), max_size=3).map(tuple)
    if origin is dict:
        return st.dictionaries(*map(values_of, arguments), max_size=3)
    return st.from_type(kind)


def _needed(kind):
    return [field.name for field in fields(kind) if not hasattr(kind, field.name)]


@st.composite
def logs(draw):
    """Entries whose times may run backwards, with several events of a type, as packing groups them."""
    kinds = draw(st.lists(st.sampled_from(get_args(Event)), min_size=1, max_size=4))
    rows = st.lists(st.tuples(TIMES, st.one_of(*map(values_of, kinds)), COMMITS), min_size=1, max_size=8)
    return [Entry(seq, *row) for seq, row in enumerate(draw(rows), 1)]
