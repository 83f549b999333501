"""Check what a new game is to be, and write its first event."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from domain.cards import Card, Hands
from domain.dealing.misdeals import holder_of, misdeal, misturn
from domain.dealing.shuffle import cut_for_dealer, seed_digest
from domain.events import MAX_IDLE_SECONDS, RULES_REVISION, GameCreated, Occupant, Origin
from domain.metadata import Metadata
from domain.parsing import numbers_in_words
from domain.refusals import MAX_FAULTS, Fault, Invalid, pointer
from domain.terms import Admission, Visibility
from domain.variants import VARIANTS, rules_for
from domain.variants.rules import Rules

PUBLIC_TURN_SECONDS = 60
NORMAL_BOT = Occupant("bot", level="normal")


@dataclass(frozen=True)
class Setup:
    """What is fixed beforehand in a practice game."""

    seed: str | None = None
    dealer: int | None = None
    deals: tuple[Hands, ...] = ()
    scores: tuple[int, ...] | None = None
    bags: tuple[int, ...] | None = None
    bot_seed: str | None = None
    turned: tuple[Card, ...] = ()
    """One card for each of the `deals` that turns one."""


@dataclass(frozen=True)
class Plan:
    """A game as it is asked for. Without `seats`, the creator takes seat 0 against normal bots."""

    variant: str
    creator_id: str | None = None
    seats: tuple[Occupant, ...] | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    visibility: Visibility = "private"
    turn_seconds: int | None = None
    start_in_seconds: int = 0
    bot_delay_ms: int = 0
    setup: Setup = Setup()
    rules_revision: int = RULES_REVISION
    idle_seconds: int | None = None
    rated: bool = False
    aids: bool = False
    challenge_id: str | None = None
    """A challenge's board is no practice game whatever its `setup`, and never shows its seed."""
    metadata: Metadata = field(default_factory=dict)
    origin: Origin | None = None
    fill_level: str = "normal"
    all_deals: bool = False
    sealed: bool = False
    """Like a board, such a game is no practice game whatever its `setup`."""
    entry: Admission = "open"


def first_event(plan: Plan, seed: str | None, invite: str | None = None) -> GameCreated:
    """The `game_created` for a plan, given fresh secrets. Raises `Invalid`, pointing into the plan."""
    variant, setup = VARIANTS[plan.variant], plan.setup
    seats = default_seats(plan.creator_id, variant.usual_players) if plan.seats is None else plan.seats
    check_seats(seats, variant.players)
    options = variant.read_options(plan.options, len(seats))
    rules = rules_for(variant.name, len(seats), options, plan.rules_revision)
    faults = list(islice(_setup_faults(setup, rules), MAX_FAULTS))
    if faults := faults or list(islice(_turned_faults(setup, rules), MAX_FAULTS)):
        raise Invalid(*faults)
    default_clock = PUBLIC_TURN_SECONDS if plan.visibility == "public" else 0
    is_shared = plan.sealed or plan.challenge_id is not None
    return GameCreated(
        variant=variant.name,
        options=options,
        seats=seats,
        scores=setup.scores or (0,) * rules.sides,
        bags=rules.opening_bags(setup.bags),
        rules=plan.rules_revision,
        creator_id=plan.creator_id,
        visibility=plan.visibility,
        turn_seconds=default_clock if plan.turn_seconds is None else plan.turn_seconds,
        start_in_seconds=plan.start_in_seconds,
        bot_delay_ms=plan.bot_delay_ms,
        practice=(setup != Setup() or plan.aids) and not is_shared,
        preset_deals=len(setup.deals),
        seed_sha256=seed_digest(seed) if seed is not None and setup.seed is None and not is_shared else None,
        seed=seed if setup.seed is None else setup.seed,
        invite=invite,
        dealer=_first_dealer(setup, rules),
        presets=setup.deals,
        preset_turned=setup.turned,
        idle_seconds=plan.idle_seconds or MAX_IDLE_SECONDS,
        rated=plan.rated,
        aids=plan.aids,
        challenge_id=plan.challenge_id,
        bot_seed=setup.bot_seed,
        metadata=plan.metadata,
        origin=plan.origin,
        fill_level=plan.fill_level,
        all_deals=plan.all_deals,
        sealed=plan.sealed,
        entry=plan.entry,
    )


def default_seats(player_id: str | None, players: int) -> tuple[Occupant, ...]:
    return (Occupant("human", player_id), *[NORMAL_BOT] * (players - 1))


def check_seats(seats: tuple[Occupant, ...], counts: tuple[int, ...]) -> None:
    if len(seats) not in counts:
        raise Invalid(
            Fault("/seats", f"This game is for {numbers_in_words(counts)} players, not {len(seats)}.")
        )
    for number, seat in enumerate(seats):
        if seat.player_id and any(other.player_id == seat.player_id for other in seats[:number]):
            raise Invalid(Fault(pointer("seats", number), "A player holds at most one seat in a game."))


def check_aids(created: GameCreated) -> None:
    people = [seat.player_id for seat in created.seats if seat.kind != "bot"]
    if created.aids and (created.creator_id is None or people != [created.creator_id]):
        raise Invalid(Fault("/aids", "Aids are for a game of the caller against bots, with no seat open."))


def check_kept_seats(seats: tuple[Occupant, ...]) -> None:
    taken = {seat.player_id for seat in seats}
    for number, seat in enumerate(seats):
        if seat.reserved_for and seat.reserved_for in taken:
            raise Invalid(Fault(pointer("seats", number, "reserved_for"), "This player has a seat already."))
        taken.add(seat.reserved_for)


def _first_dealer(setup: Setup, rules: Rules) -> int | None:
    """None where the players cut with a secret seed, or the cut is of no concern to the set-up."""
    held = [
        (index, turned, past_dealer)
        for index, turned in zip(_turning(setup, rules), setup.turned, strict=False)
        if (past_dealer := rules.plan(index + 1).holder_of_turned(0, rules.players)) is not None
    ]
    if setup.dealer is not None or not held:
        return setup.dealer
    if setup.seed is not None:
        return cut_for_dealer(rules.pack, setup.seed, rules.players)
    # A cut that nobody can foresee would seldom fall to the seat that the turned card says has dealt.
    index, turned, past_dealer = held[0]
    return ((holder_of(turned, setup.deals[index]) or 0) - past_dealer - index) % rules.players


def _turning(setup: Setup, rules: Rules) -> list[int]:
    """The places of the preset deals that turn a card."""
    return [index for index in range(len(setup.deals)) if rules.plan(index + 1).turned_at is not None]


def _setup_faults(setup: Setup, rules: Rules) -> Iterator[Fault]:
    if setup.seed is not None and any("\ud800" <= char <= "\udfff" for char in setup.seed):
        yield Fault("/setup/seed", "Expected text that UTF-8 can hold, with no lone surrogate.")
    if setup.dealer is not None and not 0 <= setup.dealer < rules.players:
        yield Fault("/setup/dealer", f"Expected a seat from 0 to {rules.players - 1}.")
    if len(setup.deals) > rules.deals:
        yield Fault("/setup/deals", f"Expected at most {rules.deals}, the game's number of deals.")
    for index, hands in enumerate(setup.deals[: rules.deals]):
        if complaint := misdeal(hands, rules, index + 1):
            yield Fault(pointer("setup", "deals", index), complaint)
    if setup.scores is not None and len(setup.scores) != rules.sides:
        yield Fault("/setup/scores", f"Expected {rules.sides} scores, one for each side.")
    try:
        rules.opening_bags(setup.bags)
    except ValueError as error:
        yield Fault("/setup/bags", str(error))


def _turned_faults(setup: Setup, rules: Rules) -> Iterator[Fault]:
    """For a set-up that is otherwise right."""
    turning = _turning(setup, rules)
    if setup.turned and not turning and rules.plan(1).turned_at is None:
        yield Fault("/setup/turned", "No card is turned in this game. Leave it out.")
    elif len(setup.turned) != len(turning):
        which = "" if len(turning) == len(setup.deals) else " that turn one"
        counts = f"{len(turning)}, not {len(setup.turned)}"
        yield Fault(
            "/setup/turned", f"Expected one turned card for each of the preset deals{which}: {counts}."
        )
    else:
        first_dealer = _first_dealer(setup, rules) or 0
        for place, (index, turned) in enumerate(zip(turning, setup.turned, strict=True)):
            dealer = (first_dealer + index) % rules.players
            if complaint := misturn(turned, setup.deals[index], dealer, rules, index + 1):
                yield Fault(pointer("setup", "turned", place), complaint)
