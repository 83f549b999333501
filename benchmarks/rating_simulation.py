"""How well ratings find players' known skill. Run `python -m benchmarks.rating_simulation [CASE ...]`.

A side's score in a game is its players' mean true rating plus normal noise, as a sum over many deals would
be. The results go through the service's own arithmetic. Everything is seeded.
"""

import math
import random
from collections import Counter
from itertools import combinations, permutations, product
from statistics import NormalDist, correlation, fmean

from openskill.models import ThurstoneMostellerFull

from benchmarks.cases import run_cases
from domain.commands import MakeMove
from domain.competition.ratings import FIRST_RATING, places
from domain.decide import decide
from domain.variants import VARIANTS, rules_for
from domain.visibility import knowledge
from service.features.ratings.model import Skill, model_for, rate
from tests.support.rated_results import abandoned, forfeited, rated_result
from workers.arena import Contest
from workers.bots import choose

GAP = 277
"""The deviation of the gap between two sides' scores at which near equals get Elo's odds."""
PLAYERS, GAMES_EACH = 200, 100
FIELDS = {"narrow": 56, "wide": 150}
"""The deviation of true ratings. In the narrow field the best pair beats an average one 70% of the time."""
FAMILIES = ("spades", "hearts", "black_maria")

MARGINS = {
    "black_maria": {"easy": -7.0, "strong": 4.5},
    "dirty_lady": {"easy": -4.1, "strong": 5.1},
    "hearts": {"easy": -1.9, "strong": 3.2},
    "oh_hell": {"easy": -1.5, "strong": 0.50},
    "whist": {"easy": -0.36, "strong": 0.45},
    "euchre": {"easy": -0.40, "strong": 0.12},
}
"""Points a deal against `normal`, by `tricklog arena VARIANT LEVEL normal`. Oh Hell's are of whole games."""
GAMES_WON = {"spades": {"easy": 0.16, "strong": 0.72}}
"""In place of margins. A side that is losing at Spades gambles, so the last scores overstate the luck."""
WHOLE_GAMES = {
    "black_maria": (6, 55.8),
    "dirty_lady": (6, 53.2),
    "hearts": (9, 39.3),
    "oh_hell": (19, 28.3),
    "whist": (3.4, 4.5),
    "euchre": (10.6, 5.0),
}
"""What the case `luck` prints."""


def sides_of(variant):
    return rules_for(variant, VARIANTS[variant].usual_players, {}).side_of


def side_means(variant, values):
    sides = sides_of(variant)
    return [fmean(v for s, v in zip(sides, values, strict=True) if s == side) for side in sorted(set(sides))]


def play(variant, seated, truth, skills, rng, model=None):
    """One game, which changes `skills`."""
    strengths = side_means(variant, [truth[who] for who in seated])
    result = rated_result(variant, seated, [rng.gauss(mean, GAP / math.sqrt(2)) for mean in strengths])
    for seat, (_, after) in rate(result, skills, model or model_for(result)).items():
        skills[seated[seat]] = after
    return result


def spearman(truth, estimates):
    def ranks(values):
        ordered = sorted(values)
        return [ordered.index(value) + ordered.count(value) / 2 for value in values]

    return correlation(ranks(list(truth.values())), ranks([estimates[who] for who in truth]))


def season(variant, spread, among_equals, seed, model=None):
    """Spearman's correlation with the truth of the ratings and of the share won, and the ratings' log loss.

    Among equals, tables are filled in order of true rating, blurred by half the field's deviation.
    """
    rng, size = random.Random(f"{variant} {spread} {seed}"), len(sides_of(variant))
    truth = {str(number): rng.gauss(FIRST_RATING, spread) for number in range(PLAYERS)}
    skills, won, played, losses = {}, Counter(), Counter(), []
    for _ in range(GAMES_EACH):
        order = rng.sample(list(truth), PLAYERS - PLAYERS % size)
        if among_equals:
            order.sort(key=lambda who: rng.gauss(truth[who], spread / 2))
        for start in range(0, len(order), size):
            seated = rng.sample(order[start : start + size], size)
            believed = side_means(
                variant, [skills[p].rating if p in skills else FIRST_RATING for p in seated]
            )
            result = play(variant, seated, truth, skills, rng, model)
            played.update(seated)
            won.update(seat.player_id for seat in result.seats if seat.outcome == "won")
            ahead_first = sorted(range(len(believed)), key=places(result).__getitem__)
            losses += [
                -math.log(NormalDist(0, GAP).cdf(believed[a] - believed[b]))
                for a, b in combinations(ahead_first, 2)
            ]
    return (
        spearman(truth, {who: skill.rating for who, skill in skills.items()}),
        spearman(truth, {who: won[who] / played[who] for who in truth}),
        fmean(losses),
    )


def seasons(variant, spread, among_equals, seeds, model=None):
    return [
        fmean(f) for f in zip(*(season(variant, spread, among_equals, s, model) for s in seeds), strict=True)
    ]


def ranking(seeds=("proof 1", "proof 2", "proof 3")):
    print(
        f"{PLAYERS} players, {GAMES_EACH} games each: Spearman of ratings, of wins; log loss (a coin: 0.693)"
    )
    for variant, (field, spread) in product(FAMILIES, FIELDS.items()):
        line = f"  {variant:<12}{field:<7}"
        for name, among_equals in (("at random", False), ("among equals", True)):
            line += "  {}: {:.3f} {:.3f} {:.4f}".format(name, *seasons(variant, spread, among_equals, seeds))
        print(line, flush=True)


def tuning(seeds=("tuning",)):
    print("By sigma and tau, in each field: ratings' Spearman less wins' at random, among equals; log loss")
    for variant, beta, sigmas in (("spades", 392, (55, 75, 100)), ("hearts", 196, (30, 40, 60))):
        for sigma in sigmas:
            model = ThurstoneMostellerFull(FIRST_RATING, sigma, beta, tau=sigma / 50, limit_sigma=True)
            line = f"  {variant:<8}{sigma:>4}{model.tau:>5.1f}"
            for field, spread in FIELDS.items():
                mixed, equals = (seasons(variant, spread, among, seeds, model) for among in (False, True))
                line += f"  {field} {mixed[0] - mixed[1]:+.3f} {equals[0] - equals[1]:+.3f} {mixed[2]:.4f}"
            print(line, flush=True)


def farming(players=15, games=300):
    print(f"What {games} games against easy bots add to a rating that began as true")
    tables = [(variant, ["easy"] * (len(sides_of(variant)) - 1)) for variant in VARIANTS]
    for variant, others in (*tables, ("spades", ["easy", "strong", "easy"])):
        bots, line = true_bot_ratings(variant), f"  {variant:<12}{' '.join(others):<17}"
        sigma = model_for(rated_result(variant, ["", *others], (0,) * len(set(sides_of(variant))))).sigma
        for level, true in bots.items():
            rng = random.Random(f"{variant} {level}")
            skills = {str(number): Skill(true, sigma) for number in range(players)}
            for player, _ in product(list(skills), range(games)):
                play(variant, [player, *others], bots | {player: true}, skills, rng)
            line += f"  as good as {level}: {fmean(skill.mu for skill in skills.values()) - true:+4.0f}"
        print(line, flush=True)


def leaving(tables=300):
    """A seat that lost is rated again as a forfeiter: the game finished in every order, or abandoned."""
    rng, extra = random.Random("leaving"), []
    for variant, _ in product(FAMILIES, range(tables // len(FAMILIES))):
        seated = [str(seat) for seat in range(len(sides_of(variant)))]
        orders = [rated_result(variant, seated, s) for s in permutations(range(max(sides_of(variant)) + 1))]
        model, lost = model_for(orders[0]), rng.choice([r for r in orders if r.seats[0].outcome == "lost"])
        skills = {
            who: Skill(rng.gauss(FIRST_RATING, 300), model.sigma * rng.uniform(0.5, 1)) for who in seated
        }
        finishing = rate(lost, skills, model)[0][1].rating
        for left in (*(forfeited(result, 0) for result in orders), abandoned(forfeited(lost, 0))):
            extra.append(finishing - rate(left, skills, model)[0][1].rating)
    print(
        f"Leaving a lost game costs {min(extra)} to {max(extra)} points more than finishing it, in ", end=""
    )
    print(f"{len(extra):,} cases")


def true_bot_ratings(variant):
    """A margin over a whole game is to the luck in one as the gap in ratings is to `GAP`."""
    if variant in GAMES_WON:
        shares = GAMES_WON[variant] | {"normal": 0.5}
        return {level: NormalDist(FIRST_RATING, GAP).inv_cdf(share) for level, share in shares.items()}
    deals, luck = WHOLE_GAMES[variant]
    margins = MARGINS[variant] | {"normal": 0}
    return {level: FIRST_RATING + GAP * margin * deals / luck for level, margin in margins.items()}


def bots():
    print("The bots' ratings by the arena's margins, and as they are fixed")
    for variant in VARIANTS:
        found = true_bot_ratings(variant)
        print(
            f"  {variant:<12}",
            *(
                f"{n} {found[n]:.0f}, {fixed}  "
                for n, fixed in VARIANTS[variant].bot_ratings._asdict().items()
            ),
        )


def luck(games=100):
    print(f"In {games} games of normal bots: deals a game, and the deviation of the gap between two sides")
    for variant in VARIANTS.values():
        contest = Contest(variant.name, ("normal", "normal"), variant.usual_players, whole_games=True)
        deals, squares = [], []
        for number in range(games):
            game, rng = contest.game(number), random.Random(number)
            while not game.ended:
                seat = game.to_move[0]
                game, _ = decide(game, MakeMove(seat, choose("normal", knowledge(game, seat), rng), "bot"))
            deals.append(game.deal.number)
            squares += [(a - b) ** 2 for a, b in combinations(game.scores, 2)]
        print(f"  {variant.name:<12}{fmean(deals):>5.1f}{math.sqrt(fmean(squares)):>7.1f}", flush=True)


if __name__ == "__main__":
    run_cases(__doc__, ranking, farming, leaving, bots, luck, tuning)
