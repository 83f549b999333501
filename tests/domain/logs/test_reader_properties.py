"""Any file is refused with a reason or gets a verdict, and the layout of a sound one changes nothing."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.logs import UnreadableLog, audit, read_log
from tests.domain.logs.samples import RESULTS, document

pytestmark = pytest.mark.slow


# The start of a game has most types of event, and is quick to audit.
LOGS = {name: (whole := document(name)) | {"events": whole["events"][:20]} for name in RESULTS}
VARIANTS = st.sampled_from(sorted(LOGS))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


def assert_is_answered(data):
    """With words that can be sent and stored."""
    try:
        verdict = audit(read_log(data))
    except UnreadableLog as refusal:
        assert refusal.detail.encode()
    else:
        assert verdict.valid or verdict.error.detail.encode()
        assert json.loads(json.dumps(verdict.result(), allow_nan=False))["version"] == len(verdict.events)


@settings(max_examples=100)
@given(st.binary() | JSON.map(lambda value: json.dumps(value).encode()))
def test_any_bytes_are_answered(data):
    assert_is_answered(data)


@settings(max_examples=100)
@given(VARIANTS, st.data(), st.integers(0, 20), st.binary(max_size=3))
def test_a_log_with_damaged_bytes_is_answered(variant, data, lost, put):
    whole = json.dumps(LOGS[variant]).encode()
    place = data.draw(st.integers(0, len(whole)))
    assert_is_answered(whole[:place] + put + whole[place + lost :])


@settings(max_examples=200)
@given(VARIANTS, st.data(), JSON)
def test_a_log_with_any_value_in_any_field_is_answered(variant, data, value):
    log = json.loads(json.dumps(LOGS[variant]))
    parent = data.draw(st.sampled_from(log["events"]))
    while True:
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not (parent[key] and isinstance(parent[key], dict | list) and data.draw(st.booleans())):
            break
        parent = parent[key]
    parent[key] = value
    assert_is_answered(json.dumps(log).encode())


@given(
    VARIANTS,
    st.sampled_from([None, 0, 2, "\t"]),
    st.booleans(),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_the_layout_of_a_file_changes_nothing(variant, indent, sort_keys, newline, encoding):
    text = json.dumps(LOGS[variant], indent=indent, sort_keys=sort_keys, ensure_ascii=False) + "\n"
    verdict = audit(read_log(text.replace("\n", newline).encode(encoding)))
    assert verdict.valid
    assert verdict == audit(read_log(json.dumps(LOGS[variant]).encode()))
