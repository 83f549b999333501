"""What is shown of a player's record. It holds nothing of any one game but when it ended."""

from zoneinfo import ZoneInfo

from domain.competition.ratings import PROVISIONAL_GAMES, Ranked, Statistics
from domain.competition.seasons import Season, end_of, start_of
from domain.variants import VARIANTS, rules_for
from domain.visibility.events import Json, shown_time
from domain.visibility.views import Profile


def shown_statistics(statistics: Statistics) -> Json:
    variant, totals = VARIANTS[statistics.variant], statistics.totals
    counted = rules_for(variant.name, variant.usual_players, {}).counted
    return {
        "variant": variant.name,
        "rating": statistics.rating,
        "provisional": statistics.rated_games < PROVISIONAL_GAMES,
        "rated_games": statistics.rated_games,
        **{name: totals[name] for name in ("games", "won", "forfeited", "deals")},
        "counts": dict.fromkeys(counted, 0) | statistics.counts,
    }


def shown_rating(at: int, rating: int) -> Json:
    return {"at": shown_time(at), "rating": rating}


def shown_rank(row: Ranked, profile: Profile) -> Json:
    return {
        "rank": row.rank,
        "player_id": row.player_id,
        "name": profile.name,
        "bot": profile.bot,
        "rating": row.rating,
        "rated_games": row.rated_games,
        **({} if row.games is None else {"won": row.won, "games": row.games}),
    }


def shown_season(season: Season, zone: ZoneInfo) -> Json:
    return {
        "first_day": season.first_day.isoformat(),
        "last_day": season.last_day.isoformat(),
        "time_zone": zone.key,
        "starts_at": shown_time(start_of(season.first_day, zone)),
        "ends_at": shown_time(end_of(season.last_day, zone)),
    }
