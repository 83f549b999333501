"""The games that a variant is tried on: each number of players in turn, under ever other options."""

import json
from concurrent.futures import Executor
from random import Random

from domain.events import Options
from domain.variants import VARIANTS, rules_for
from tricklog.conformance.cards import check_plans
from tricklog.conformance.failure import Failure
from tricklog.conformance.records import fault_in_export
from tricklog.conformance.tables import Table, random_options
from tricklog.conformance.trial import Tally, Trial


def try_game(variant: str, number: int, seed: str, tally: Tally, elsewhere: Executor | None = None) -> None:
    """Game `number`, from 1. The first for each number of players has the default options.

    `elsewhere` is another process, in which sets of text have another order, as on a server's next start.
    Raises a `Failure`, or whatever the rules raise, with a note that says where.
    """
    rng, counts = Random(f"{seed} {number}"), VARIANTS[variant].players
    players, trial = counts[(number - 1) % len(counts)], Trial(rng, tally)
    options: Options = {}
    try:
        if number > len(counts):
            options = _options(variant, players, rng)
        check_plans(rules_for(variant, players, options))
        table = Table(variant, players, options, f"{seed} {number}")
        trial.run(table)
        if elsewhere and (fault := elsewhere.submit(fault_in_export, table.log).result()):
            cause = "Do the rules rely on the order of a set, or remember something?"
            raise Failure("determinism", f"in another process, {fault} {cause}")
    except Exception as error:
        given = f"the options {json.dumps(options)}" if options else "the default options"
        game = f"game {number} of --seed {seed}, with {players} players and {given}"
        error.add_note(f"This was in {game}, {trial.place}.")
        raise


def _options(variant: str, players: int, rng: Random) -> Options:
    """Most games are short, so that many come to their own end."""
    deals = next(option for option in VARIANTS[variant].options if option.name == "deals")
    few = min((deals.minimum or 1) + rng.randrange(4), int(deals.default_for(players)))
    return random_options(variant, players, rng, **({"deals": few} if rng.random() < 0.7 else {}))
