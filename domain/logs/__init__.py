"""A game's log as a document, `tricklog/1`: writing one, reading one, and checking it against the rules."""

from domain.logs.auditor import audit
from domain.logs.decoding import MAX_DEPTH, decode_json
from domain.logs.document import FORMAT, MAX_BYTES, Log, export_log, log_from, read_log
from domain.logs.unreadable import UnreadableLog
from domain.logs.verdict import Verdict

__all__ = [
    "FORMAT",
    "MAX_BYTES",
    "MAX_DEPTH",
    "Log",
    "UnreadableLog",
    "Verdict",
    "audit",
    "decode_json",
    "export_log",
    "log_from",
    "read_log",
]
