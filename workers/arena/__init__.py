"""Bots against bots on duplicate cards: each shuffle is played with the first bot on every side in turn."""

from workers.arena.rounds import Contest, play_round, play_rounds
from workers.arena.summary import summarise

__all__ = ["Contest", "play_round", "play_rounds", "summarise"]
