"""An option is declared once. That feeds validation, the list of variants, the API's schema and the docs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from domain.events import Options
from domain.parsing import one_of, true_or_false, whole_number

Value = bool | int | str
MAX_DEALS = 200


@dataclass(frozen=True)
class Needs:
    """An option that is set to one of `when` (if empty: off its default) limits another to `values`."""

    option: str
    values: tuple[Value, ...]
    when: tuple[Value, ...] = ()


@dataclass(frozen=True)
class Option:
    """Its type is that of its default: a switch, a whole number in a range, or one of `choices`."""

    name: str
    label: str
    default: Value
    description: str
    minimum: int | None = None
    maximum: int | None = None
    choices: tuple[str, ...] = ()
    per_player: bool = False
    """The default is multiplied by the number of players."""
    needs: tuple[Needs, ...] = ()
    defaults: Mapping[int, Value] = field(default_factory=dict)
    """By the number of players, where it is not `default`."""
    maxima: Mapping[int, int] = field(default_factory=dict)
    """By the number of players, where that sets the limit."""
    objection: Callable[[Options, int], str | None] | None = None
    """For what `needs` cannot say: why it cannot be played with these options and this many players."""

    @property
    def type(self) -> str:
        return "string" if self.choices else "boolean" if isinstance(self.default, bool) else "integer"

    def default_for(self, players: int) -> Value:
        return self.default * players if self.per_player else self.defaults.get(players, self.default)

    def read(self, value: object, players: int) -> Value:
        if players in self.maxima:
            try:
                return whole_number(value, self.minimum, self.maxima[players])
            except ValueError as error:
                raise ValueError(f"{error} That is the range for {players} players.") from None
        if self.type == "integer":
            return whole_number(value, self.minimum, self.maximum)
        return one_of(value, self.choices) if self.choices else true_or_false(value)


def deals_option(default: int, per_player: bool = False, maximum: int = MAX_DEALS) -> Option:
    description = "The game ends after this many deals at the latest. The best score wins; a tie is shared."
    return Option("deals", "Deals", default, description, 1, maximum, per_player=per_player)
