"""The games of the Hearts family."""

from domain.cards import RANKS
from domain.variants.hearts_family import HeartsGame
from domain.variants.variant import BotRatings

_EACH_HEART = {rank + "H": 1 for rank in RANKS}

BLACK_MARIA = HeartsGame(
    name="black_maria",
    title="Black Maria",
    description="Avoid the hearts (1 each) and the ace (7), king (10) and queen (13) of spades.",
    penalties=_EACH_HEART | {"AS": 7, "KS": 10, "QS": 13},
    pass_direction="right",
    moon="off",
    bot_ratings=BotRatings(easy=1250, strong=1630),
).variant()

DIRTY_LADY = HeartsGame(
    name="dirty_lady",
    title="Dirty Lady",
    description="Avoid the hearts (ace 5, king 4, queen 3, jack 2, others 1) and the queen of spades (13), "
    "which may not be passed.",
    penalties=_EACH_HEART | {"QS": 13, "AH": 5, "KH": 4, "QH": 3, "JH": 2},
    unpassable=("QS",),
    pass_direction="left",
    moon="subtract",
    bot_ratings=BotRatings(easy=1330, strong=1660),
).variant()

HEARTS = HeartsGame(
    name="hearts",
    title="Hearts",
    description="Avoid the hearts (1 each) and the queen of spades (13), or take them all.",
    aliases=("black_lady",),
    usual_players=4,
    left_out={3: ("2D",), 4: (), 5: ("2C", "2D"), 6: ("2C", "2D", "2S", "3C")},
    penalties=_EACH_HEART | {"QS": 13},
    lowest_club_leads=True,
    pass_direction="rotate",
    moon="add",
    must_break=True,
    first_trick_points=False,
    deals=100,
    target=100,
    bot_ratings=BotRatings(easy=1340, strong=1700),
).variant()
