"""Files as people save them, and files that are not logs."""

import codecs
import gzip
import json

import pytest

from domain.cards import SUIT_SIGNS
from domain.logs import MAX_BYTES, UnreadableLog, audit, decode_json, log_from, read_log
from domain.logs.decoding import MAX_BRACKETS, MAX_COMMAS, MAX_FIELDS
from tests.domain.logs.samples import audited, document

LOG = document("black_maria")
TEXT = json.dumps(LOG, ensure_ascii=False)
LINES = [json.dumps(event) for event in LOG["events"]]
HEADER = json.dumps({name: LOG[name] for name in ("format", "game_id", "names")})


def refusal(data, read=read_log):
    with pytest.raises(UnreadableLog) as caught:
        read(data)
    return caught.value


def respelt(value, key=None):
    """The same log with keys reversed, extra fields, numbers in quotes and cards as they are printed."""
    if isinstance(value, dict):
        extra = {} if key in ("options", "names") else {"note": ["[[[", 1.5]}
        return {name: respelt(value[name], name) for name in reversed(value)} | extra
    if isinstance(value, list):
        return [respelt(item, key) for item in (reversed(value) if key in ("cards", "lines") else value)]
    if key in ("card", "cards", "hands"):
        return f" {SUIT_SIGNS[value[1]]}\ufe0f{value[0].replace('T', '10').lower()}"
    if key in ("type", "variant", "by", "kind", "reason"):
        return value.replace("_", " ").title()
    return str(value) if type(value) is int else value


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        json.dumps(LOG, indent="\t").replace("\n", "\r\n").encode(),
        f"\n\n{TEXT}\r\n\x1a".encode(),
        json.dumps(respelt(LOG)).encode(),
        "\r\n\r\n".join([HEADER, *LINES]).encode("utf-16"),
    ],
    ids=range(9),
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(data):
    log = read_log(data)
    assert (log.game_id, log.names) == (LOG["game_id"], LOG["names"])
    assert audit(log) == audited(LOG)


@pytest.mark.parametrize(
    "text", [json.dumps(LOG["events"]), "\n".join(LINES), "\r".join(LINES)], ids=range(3)
)
def test_a_bare_list_and_json_lines_are_logs(text):
    assert audit(read_log(text.encode())) == audited(LOG)


def test_one_line_of_json_lines_is_a_log():
    assert audit(read_log(LINES[0].encode())).result()["version"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_json_lines_may_be_in_any_form_of_unicode(encoding):
    text = "\n".join(['{"names": {"p0": "Zoë 美咲 🂭"}}', *LINES])
    assert read_log(text.encode(encoding)).names == {"p0": "Zoë 美咲 🂭"}


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize(("name", "code_page"), [("Zoë", "cp1252"), ("Zoя", "cp1251"), ("Zo美", "shift_jis")])
def test_a_file_in_a_code_page_is_refused_with_the_remedy(name, code_page, mark):
    data = mark + f'{{"names":\n{{"p0": "{name}"}}}}'.encode(code_page)
    assert refusal(data).detail == "It is not Unicode, at line 2, column 11. Save it as UTF-8."


def test_a_gzipped_file_and_one_with_more_after_its_log_are_told_the_way_out():
    assert refusal(gzip.compress(TEXT.encode())).detail.startswith("It is gzipped. Unpack it")
    assert refusal(TEXT.encode() + b"[]").detail.endswith("after the end of the log. Remove it.")


def test_names_can_always_be_stored():
    names = {"p0": "A\ud800", "p1": None, "p2": 7, "p3": "x" * 9999, "p4": "\u202eB", "p" * 257: "C"}
    kept = {"p0": "A\ufffd", "p2": "7", "p3": "x" * 256, "p4": "B"}
    assert log_from(LOG | {"names": names}).names == kept


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"hello", 'not JSON: expecting value at line 1, column 1, near "hello"'),
        (b"\x89PNG\r\n\x1a\n\xff\xfe\x81", "line 1, column 1"),
        (b'{"events": [\r\n  {"type": \'x\'}]}', "line 2, column 12"),
        (b'{"type": "game_created"}\n\n{"type": oops}\n', "line 3, column 10"),
        (b'{"a": "NaN",\n "b": NaN}', '"NaN", at line 2, column 7'),
        (b"[-Infinity]", "line 1, column 2"),
        (b"[1, 1e999]", "line 1, column 5"),
        (b"[" + b"9" * 5000 + b"]", "too large"),
        (b'["1e999\\"", 1e99, 1e999x]', "line 1, column 19"),
        ('["a\ud800b"]'.encode("utf-16", "surrogatepass"), "not Unicode, at line 1, column 4"),
        (b'{"events": [{},\n]}', "comma"),
        (b"42", "not a log"),
        (b"[]", "not a log"),
        (b'[1, {"type": "cat"}]', "not a log"),
        (b'{"name": "a package"}', '"events"'),
        (b'{"events": {}}', '"events"'),
        (b'{"format": "pbn", "events": []}', '"pbn"'),
        (b'{"format": "tricklog/2", "games": []}', "newer than tricklog/1"),
        (b'{"format": "tricklog/10"}\n{"type": "game_created"}', "newer than tricklog/1"),
        (json.dumps(LOG | {"names": ["Ann"]}).encode(), '"names"'),
        (TEXT.encode() * 2, "more than one game. Copy one game"),
        (f"[{TEXT}]".encode(), "a list of logs"),
    ],
    ids=range(24),
)
def test_what_is_not_a_log_is_refused_with_the_cause_and_the_place(data, words):
    error = refusal(data)
    assert words in error.detail
    assert error.detail.isprintable() and not error.too_large


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_at_any_byte_is_said_to_be_cut_short(encoding):
    data = TEXT.encode(encoding)
    for length in range(8, 2000):
        assert "cut short: it stops at line 1" in refusal(data[:length]).detail


def test_eight_megabytes_is_the_limit():
    data = TEXT.encode().ljust(MAX_BYTES)
    assert read_log(data).game_id == LOG["game_id"]
    assert refusal(data + b" ").too_large


def test_two_hundred_deals_is_the_limit():
    assert len(log_from([{"type": "deal_started"}] * 200).events) == 200
    error = refusal([{"type": "Deal Started"}] * 201, log_from)
    assert error.too_large and "201 deals" in error.detail


def test_json_lines_past_the_limit_on_events_are_refused_and_not_cut():
    data = f"{HEADER}\n{LINES[0]}".encode() + b"\n{}" * 99_999
    assert len(read_log(data).events) == 100_000
    assert refusal(data + b"\n{}").too_large


def test_sixteen_levels_is_the_limit_and_brackets_in_text_are_not_levels():
    assert decode_json(b"[" * 16 + rb'"\\", "\"[[{"' + b"]" * 16)
    assert decode_json(b"[" * 17 + b"]" * 17, max_depth=17)
    assert "16 levels deep, at line 2, column 16" in refusal('["]]é",\n'.encode() + b"[" * 10**5).detail


def test_depth_is_counted_in_objects_too_and_in_each_line():
    assert (
        "16 levels deep, at line 2, column 21"
        in refusal(b'{}\n{"a":' + b"[" * 15 + b"{}" + b"]" * 15 + b"}").detail
    )


@pytest.mark.parametrize(("item", "most"), [(b"0", MAX_COMMAS + 1), (b"{}", MAX_BRACKETS - 1)])
def test_too_many_values_are_refused_before_any_is_parsed(item, most):
    assert len(decode_json(b"[%s]" % b",".join([item] * most))) == most
    assert refusal(b"[oops%s]" % b",".join([item] * (most + 1))).too_large


def test_ten_thousand_fields_is_the_limit():
    assert len(decode_json(json.dumps(dict.fromkeys(range(MAX_FIELDS))).encode())) == MAX_FIELDS
    error = refusal(json.dumps([dict.fromkeys(range(MAX_FIELDS + 1))]).encode())
    assert error.too_large and 'starts with "0"' in error.detail


def test_an_upload_is_one_value():
    assert "line 2, column 1" in refusal(b"{}\n{}", decode_json).detail
