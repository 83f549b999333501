"""A game as it is offered: its name, its player counts and its options."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.events import Options
from domain.parsing import quoted
from domain.refusals import MAX_FAULTS, Fault, Invalid, pointer
from domain.variants.options import Option, Value
from domain.variants.rules import Rules

WHAT_A_TRICK_IS = (
    "A trick is one card from each player in turn. The first card is the lead, and you must play its suit "
    "if you can. The highest card of that suit takes the trick (aces are high), and its player leads next."
)
WHAT_TRUMPS_ARE = "If you have none of the suit led, play any card: a trump beats every card of another suit."


class BotRatings(NamedTuple):
    """The fixed ratings of a game's bots. That of `normal` is the rating with which a player begins."""

    easy: int
    strong: int


USUAL_BOT_RATINGS = BotRatings(easy=1400, strong=1700)


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    description: str
    players: tuple[int, ...]
    usual_players: int
    options: tuple[Option, ...]
    rules: Callable[[int, Options, int], Rules]
    """From the number of players, the options and the revision of the rules."""
    aliases: tuple[str, ...] = ()
    how_to_play: tuple[str, ...] = ()
    """Short paragraphs for a newcomer, on the game under its default options. So is `scoring`."""
    scoring: tuple[str, ...] = ()
    board_defaults: Mapping[str, Value] = field(default_factory=dict)
    """The options that have other defaults on a challenge's board, which is one deal."""
    board_choices: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    """The options that can take only these values on a board."""
    daily: bool = True
    """Whether it has a daily challenge."""
    reasons: Mapping[str, str] = field(default_factory=dict)
    """What to call each reason for points on a score sheet."""
    bot_ratings: BotRatings = USUAL_BOT_RATINGS
    explanations: Mapping[str, str] = field(default_factory=dict)
    """How each reason's points are worked out. An option's `{name}` stands for its value at the table, and
    a switch's for its description while it is on."""

    def read_options(self, given: Mapping[str, object], players: int) -> Options:
        """Every option of the game, from those given and the defaults. Raises `Invalid`."""
        declared = {option.name: option for option in self.options}
        values = {option.name: option.default_for(players) for option in self.options}
        faults = []
        for name, value in given.items():
            if value is None:
                continue
            try:
                if name not in declared:
                    raise ValueError(
                        f"{self.title} has no option {quoted(name)}. It has {', '.join(declared)}."
                    )
                values[name] = declared[name].read(value, players)
            except ValueError as error:
                faults.append(Fault(pointer("options", name), str(error)))
                if len(faults) == MAX_FAULTS:
                    break
        if faults := faults or list(self._conflicts(values, players)):
            raise Invalid(*faults)
        return values

    def _conflicts(self, values: Options, players: int) -> Iterator[Fault]:
        for option in self.options:
            value = values[option.name]
            if option.objection and (why := option.objection(values, players)):
                yield Fault(pointer("options", option.name), why)
            for need in option.needs:
                applies = value in need.when if need.when else value != option.default_for(players)
                if applies and values[need.option] not in need.values:
                    yield Fault(
                        pointer("options", option.name),
                        f"{option.name} {quoted(value)} cannot be played with {need.option} "
                        f"{quoted(values[need.option])}: it needs {' or '.join(map(quoted, need.values))}.",
                    )
