"""Quick matches and rooms: callers who ask for the same game are seated together."""

from service.feature import Feature
from service.features.matchmaking import backup
from service.features.matchmaking.quick_matches import QuickMatches

MATCHMAKING = Feature(
    routes=f"{__name__}.routes:routes",
    listeners=[QuickMatches],
    saved_keys=[backup.ROOMS],
    check=backup.check_rooms,
)
