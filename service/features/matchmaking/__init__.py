"""Quick matches: callers who ask for the same game are seated together."""

from service.feature import Feature
from service.features.matchmaking.quick_matches import QuickMatches

MATCHMAKING = Feature(routes=f"{__name__}.routes:routes", listeners=[QuickMatches])
