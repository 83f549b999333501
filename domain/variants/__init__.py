"""The games on offer. A process adds the installed ones to `VARIANTS` as it starts."""

from functools import lru_cache

from domain.events import RULES_REVISION, GameCreated, Options
from domain.parsing import bare, one_of
from domain.refusals import Refusal
from domain.variants.euchre import EUCHRE
from domain.variants.hearts_games import BLACK_MARIA, DIRTY_LADY, HEARTS
from domain.variants.oh_hell import OH_HELL
from domain.variants.rules import Rules
from domain.variants.spades import SPADES
from domain.variants.variant import Variant
from domain.variants.whist import WHIST


class NotInstalled(Refusal):
    """Something stored is of a game whose package has gone. It is left as it is until that is back."""

    def __init__(self, variant: str) -> None:
        kept = "Its tables are kept until it is back."
        super().__init__("unavailable", f"The game {variant} is not installed on this server. {kept}")
        self.variant = variant


class _Variants(dict[str, Variant]):
    def __missing__(self, name: str) -> Variant:
        raise NotInstalled(name)


VARIANTS: dict[str, Variant] = _Variants(
    (variant.name, variant) for variant in (SPADES, BLACK_MARIA, DIRTY_LADY, HEARTS, OH_HELL, WHIST, EUCHRE)
)
BUILT_IN = frozenset(VARIANTS)


def require_installed(name: str) -> None:
    if name not in VARIANTS:
        raise NotInstalled(name)


def read_variant(text: object) -> str:
    """A variant's name from any of its spellings, or ValueError.

    >>> read_variant("Black Lady")
    'hearts'
    """
    for variant in VARIANTS.values():
        if isinstance(text, str) and bare(text) in map(bare, variant.aliases):
            return variant.name
    try:
        return one_of(text, VARIANTS)
    except ValueError as error:
        raise ValueError(f"{error} Any other game must be installed first.") from None


def rules_for(variant: str, players: int, options: Options, revision: int = RULES_REVISION) -> Rules:
    """The rules of one table. An option newer than a stored game takes its default."""
    return _rules(variant, players, tuple(options.items()), revision)


def rules_of(created: GameCreated) -> Rules:
    """The rules that a game began with, whatever has been corrected since."""
    return rules_for(created.variant, len(created.seats), created.options, created.rules)


@lru_cache(maxsize=1024)
def _rules(
    name: str, players: int, options: tuple[tuple[str, bool | int | str], ...], revision: int
) -> Rules:
    variant = VARIANTS[name]
    return variant.rules(players, variant.read_options({}, players) | dict(options), revision)
