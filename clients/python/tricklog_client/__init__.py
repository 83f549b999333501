"""A client for tricklog that needs only the standard library."""

from tricklog_client.bot import run_bot
from tricklog_client.client import Client, Json, Message
from tricklog_client.errors import Refused, TricklogError, Unanswered
from tricklog_client.results import Cursor, follow_results
from tricklog_client.table import Step, Table
from tricklog_client.tournament import play_tournament

__all__ = [
    "Client",
    "Cursor",
    "Json",
    "Message",
    "Refused",
    "Step",
    "Table",
    "TricklogError",
    "Unanswered",
    "follow_results",
    "play_tournament",
    "run_bot",
]
