"""Ratings, players' statistics and the leaderboards, all worked out from the feed of results."""

from service.feature import Feature
from service.features.ratings import player_totals, projection, season_totals
from service.features.ratings.leaderboards import Leaderboards, check_leaderboards
from service.features.ratings.rated_games import RatedGames
from service.features.ratings.ratings import Ratings

RATINGS = Feature(
    routes=f"{__name__}.routes:routes",
    listeners=[Ratings, RatedGames, Leaderboards],
    projections=[player_totals.PROJECTION, projection.PROJECTION, season_totals.PROJECTION],
    after_restore=lambda services: services.of(Leaderboards).rebuild(),
    check=check_leaderboards,
    needs_database=True,
)
