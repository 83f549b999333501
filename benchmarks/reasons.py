"""How often a move of `strong` has only the bland reason. Run `python -m benchmarks.reasons`."""

from benchmarks.mistakes import decisions
from domain.variants import VARIANTS
from workers.analysis.mistakes import has_choice
from workers.analysis.reasons import BLAND, why

CHOICES = 400


def main():
    for variant in VARIANTS:
        reasons, deal = [], 0
        while len(reasons) < CHOICES:
            made = decisions(variant, "strong", "reasons", deal)
            reasons += [why(known, move) for known, move, _seconds in made if has_choice(known)]
            deal += 1
        print(f"{variant:12} {reasons.count(BLAND)} of {len(reasons)} choices")


if __name__ == "__main__":
    main()
