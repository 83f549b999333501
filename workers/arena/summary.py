"""What the rounds add up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import pi, sqrt, tan
from statistics import NormalDist
from typing import Any

from domain.variants.spades import SpadesRules
from workers.arena.habit_counts import habit_figures
from workers.arena.rounds import Contest, Round


@dataclass
class Estimate:
    """The mean for each thing counted, from running sums.

    The plays of one round share their cards, so it is rounds that are independent, not deals.
    """

    rounds: int = 0
    total: float = 0.0
    count: int = 0
    total_squares: float = 0.0
    products: float = 0.0
    count_squares: int = 0

    def add(self, total: float, count: int) -> None:
        self.rounds += 1
        self.total += total
        self.count += count
        self.total_squares += total * total
        self.products += total * count
        self.count_squares += count * count

    def figures(self) -> tuple[float, list[float] | None]:
        """The mean, and its 95% interval if there is more than one round."""
        rounds, mean = self.rounds, self.total / self.count
        if rounds < 2:
            return round(mean, 3), None
        squares = max(self.total_squares - 2 * mean * self.products + mean**2 * self.count_squares, 0)
        reach = _student(rounds - 1) * sqrt(squares * rounds / (rounds - 1)) / self.count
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


def summarise(contest: Contest, rounds: Iterable[Round]) -> dict[str, Any]:
    """The report that `tricklog arena --json` prints. A positive margin favours the first bot."""
    rules, margins, wins, tallies = contest.rules, Estimate(), Estimate(), (Counter[str](), Counter[str]())
    for each in rounds:
        margins.add(each.margin, each.deals)
        wins.add(each.wins, each.plays)
        for tally, more in zip(tallies, each.tallies, strict=True):
            tally.update(more)
    margin, interval = margins.figures()
    report: dict[str, Any] = {
        "variant": contest.variant,
        "players": contest.players,
        "options": dict(rules.options),
        "seed": contest.seed,
        "effort": contest.effort,
        "games" if contest.whole_games else "deals": margins.rounds,
        "deals_played": margins.count,
        "margin": margin,
        "margin_interval": interval,
    }
    if contest.whole_games:
        won, interval = wins.figures()
        report |= {"won": won, "won_interval": interval and [max(0, interval[0]), min(1, interval[1])]}
    report["bots"] = []
    for level, tally in zip(contest.levels, tallies, strict=True):
        figures = {
            "level": level,
            "points_per_deal": round(tally["points"] / tally["deals"], 2),
            "ms_per_decision": round(tally["nanoseconds"] / 1e6 / max(tally["decisions"], 1), 3),
            "habits": habit_figures(tally, rules),
        }
        if "contracts_made" in rules.counted:
            figures |= {"contracts": tally["contracts_bid"], "contracts_made": tally["contracts_made"]}
        if isinstance(rules, SpadesRules):
            figures |= {"nils": tally["nils_bid"], "nils_made": tally["nils_made"]}
            figures["bags_per_deal"] = round(tally["bags"] / tally["deals"], 2)
        report["bots"].append(figures)
    return report
