"""The server's log: one JSON object a line, on standard error."""

import json
import logging
import re
import sys
import threading
from contextvars import ContextVar
from urllib.parse import unquote

from domain.parsing import timestamp
from service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
job: ContextVar[str | None] = ContextVar("job", default=None)

HIDDEN = "[hidden]"
# No line is meant to hold a secret. These catch one in the text of an exception that nobody foresaw.
_SECRETS = (
    r"tl_[0-9a-f]{24}_[0-9a-f]+",
    r"\b[0-9a-f]{64}\b",
    r"(?<=\binvite=)[^\s&,)]+",
    r"(?<=\bseed=)(?:'[^']*'|\"[^\"]*\"|[^\s&,)]+)",
    r"(?<=['\"]invite['\"]:) ?['\"][^'\"]*['\"]",
    r"(?<=['\"]seed['\"]:) ?(?:'[^']*'|\"[^\"]*\")",
)


class JsonLines(logging.Formatter):
    """A record's `fields`, given through `extra`, join the line."""

    def __init__(self, process: str, settings: Settings) -> None:
        super().__init__()
        self._process = process
        known = [
            settings.operator_key,
            settings.reader_key,
            *(settings.webhook_secret or "").split(),
            settings.webhook_url,
        ]
        known += [
            *_passwords(settings.redis_url),
            *_passwords(settings.queue_url),
            *_passwords(settings.database_url),
        ]
        self._secrets = re.compile("|".join([*(re.escape(text) for text in known if text), *_SECRETS]))

    def format(self, record: logging.LogRecord) -> str:
        said = {
            "message": record.getMessage(),
            "request_id": request_id.get(),
            "job": job.get(),
            "exception": self.formatException(record.exc_info) if record.exc_info else None,
            **getattr(record, "fields", {}),
        }
        line = {
            "time": timestamp(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "process": self._process,
            "pid": record.process,
            "logger": record.name,
        }
        for name, value in said.items():
            if value is not None:
                line[name] = self._secrets.sub(HIDDEN, value) if isinstance(value, str) else value
        return json.dumps(line, separators=(",", ":"))


def start_logging(process: str, settings: Settings) -> None:
    """Send all that this process has to say, warnings and uncaught exceptions too, to the log."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(process, settings))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("httpx").setLevel(logging.WARNING)  # It would log the webhook's URL.
    sys.excepthook = lambda _kind, error, _trace: _uncaught(error)
    threading.excepthook = lambda failure: _uncaught(failure.exc_value)


def _uncaught(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        logging.getLogger(__name__).critical("An exception was not caught.", exc_info=error)


def _passwords(url: str | None) -> list[str]:
    """As written and as meant. redis-py also takes one from the query."""
    written = re.findall(r"://[^:/@]*:([^/]*)@", url or "")
    written += re.findall(r"://[^:/@]*:(.*)@", url or "")  # Sentinel's and Cluster's may hold a slash.
    written += re.findall(r"[?&](?:ssl_)?password=([^&]*)", url or "")
    return [form for found in written for form in (found, unquote(found))]
