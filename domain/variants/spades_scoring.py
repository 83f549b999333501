"""What one side scores for a deal of Spades."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.moves import NIL

REASONS = {
    "contract_made": "Contract made",
    "contract_missed": "Contract missed",
    "nil_made": "Nil made",
    "nil_missed": "Nil missed",
    "bags": "Bags",
    "bag_penalty": "Too many bags",
}
EXPLANATIONS = {
    "contract_made": "10 for each trick bid. {ten_for_200}",
    "contract_missed": "10 off for each trick bid.",
    "nil_made": "{nil_points} for winning no trick, or double if bid blind.",
    "nil_missed": "{nil_points} off, or double if bid blind. Its tricks are usually bags. {nil_tricks_help}",
    "bags": "1 for each trick beyond the bid.",
    "bag_penalty": "{bag_penalty} off for every {bag_limit} collected in the game.",
}


@dataclass(frozen=True)
class Stakes:
    nil_points: int = 100
    bag_limit: int = 10
    bag_penalty: int = 100
    nil_tricks_help: bool = False
    ten_for_200: bool = False


USUAL_STAKES = Stakes()


@dataclass(frozen=True)
class SideScore:
    lines: tuple[tuple[int | None, str, int], ...]
    """Which of the side's players (None for the side as a whole), the reason, and the points."""
    bags: int

    @property
    def points(self) -> int:
        return sum(points for _player, _reason, points in self.lines)


def score_side(
    bids: Sequence[int],
    tricks: Sequence[int],
    bags: int,
    blind: Sequence[int] = (),
    stakes: Stakes = USUAL_STAKES,
) -> SideScore:
    """Score a side from its players' bids and tricks. `blind` lists those of them who bid unseen.

    >>> result = score_side(bids=(NIL, 4), tricks=(1, 3), bags=0)
    >>> result.points, result.bags
    (-139, 1)
    """
    lines: list[tuple[int | None, str, int]] = []
    nils = [player for player, bid in enumerate(bids) if bid == NIL]
    contract = sum(bids)
    new_bags = 0 if stakes.nil_tricks_help else sum(tricks[player] for player in nils)
    counted = sum(tricks) - new_bags

    if counted >= contract:
        lines.append((None, "contract_made", 200 if stakes.ten_for_200 and contract >= 10 else 10 * contract))
        new_bags += counted - contract
    else:
        lines.append((None, "contract_missed", -10 * contract))

    for player in nils:
        stake = stakes.nil_points * (2 if player in blind else 1)
        lines.append((player, "nil_missed", -stake) if tricks[player] else (player, "nil_made", stake))

    lines.append((None, "bags", new_bags))
    bags += new_bags
    if stakes.bag_limit:
        overflows, bags = divmod(bags, stakes.bag_limit)
        lines.append((None, "bag_penalty", -stakes.bag_penalty * overflows))
    return SideScore(tuple(lines), bags)
