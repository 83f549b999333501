"""What the rounds add up to."""

from collections import Counter
from collections.abc import Sequence
from math import pi, sqrt, tan
from statistics import NormalDist
from typing import Any

from domain.variants.spades import SpadesRules
from workers.arena.habit_counts import habit_figures
from workers.arena.rounds import Contest, Round


def estimate(totals: Sequence[float], counts: Sequence[int]) -> tuple[float, list[float] | None]:
    """The mean for each thing counted, and its 95% interval if there is more than one round.

    The plays of one round share their cards, so it is rounds that are independent, not deals.
    """
    rounds, mean = len(totals), sum(totals) / sum(counts)
    if rounds < 2:
        return round(mean, 3), None
    squares = sum((total - mean * count) ** 2 for total, count in zip(totals, counts, strict=True))
    reach = _student(rounds - 1) * sqrt(squares * rounds / (rounds - 1)) / sum(counts)
    return round(mean, 3), [round(mean - reach, 3), round(mean + reach, 3)]


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t to within 1%, by Fisher's expansion."""
    if freedom == 1:
        return tan(0.475 * pi)
    z = NormalDist().inv_cdf(0.975)
    terms = [z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96]
    terms.append((3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    terms.append((79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160)
    return sum(term / freedom**power for power, term in enumerate(terms))


def summarise(contest: Contest, rounds: Sequence[Round]) -> dict[str, Any]:
    """The report that `tricklog arena --json` prints. A positive margin favours the first bot."""
    game = contest.game(0)
    margin, interval = estimate([each.margin for each in rounds], [each.deals for each in rounds])
    report: dict[str, Any] = {
        "variant": contest.variant,
        "players": contest.players,
        "options": dict(game.rules.options),
        "seed": contest.seed,
        "effort": contest.effort,
        "games" if contest.whole_games else "deals": len(rounds),
        "deals_played": sum(each.deals for each in rounds),
        "margin": margin,
        "margin_interval": interval,
    }
    if contest.whole_games:
        won, interval = estimate([each.wins for each in rounds], [each.plays for each in rounds])
        report |= {"won": won, "won_interval": interval and [max(0, interval[0]), min(1, interval[1])]}
    report["bots"] = []
    for bot, level in enumerate(contest.levels):
        tally = Counter[str]()
        for each in rounds:
            tally.update(each.tallies[bot])
        figures = {
            "level": level,
            "points_per_deal": round(tally["points"] / tally["deals"], 2),
            "ms_per_decision": round(tally["nanoseconds"] / 1e6 / max(tally["decisions"], 1), 3),
            "habits": habit_figures(tally, game.rules),
        }
        if "contracts_made" in game.rules.counted:
            figures |= {"contracts": tally["contracts_bid"], "contracts_made": tally["contracts_made"]}
        if isinstance(game.rules, SpadesRules):
            figures |= {"nils": tally["nils_bid"], "nils_made": tally["nils_made"]}
            figures["bags_per_deal"] = round(tally["bags"] / tally["deals"], 2)
        report["bots"].append(figures)
    return report
