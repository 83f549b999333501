"""Bots against bots on duplicate cards: each shuffle is played with the first bot on every side in turn."""

from workers.arena.processes import play_rounds
from workers.arena.rounds import Contest
from workers.arena.summary import summarise

__all__ = ["Contest", "play_rounds", "summarise"]
