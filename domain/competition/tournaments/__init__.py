"""Tournaments: their terms, who sits where in a round, and the standings."""
