import doctest
import inspect
import re

import call_break

from docs.update_options import PAGE, family, updated
from domain.variants import VARIANTS
from tests.support.tables import Table
from tricklog import sdk

TEXT = PAGE.read_text(encoding="utf-8")


def test_the_option_tables_are_those_of_the_declarations():
    assert updated(TEXT) == TEXT, "Run `python docs/update_options.py`."


def test_a_table_that_has_drifted_is_put_right():
    drifted = TEXT.replace("| 50 to 2000 |", "| 50 to 9 |")
    assert drifted != TEXT
    assert updated(drifted) == TEXT


def test_every_variant_is_in_an_option_table():
    marked = re.findall(r"<!-- options: (\w+) -->", TEXT)
    assert {variant.name for name in marked for variant in family(VARIANTS[name])} == set(VARIANTS)


def test_the_shuffle_example_runs_and_gives_the_hand_that_is_dealt():
    example = doctest.DocTestParser().get_doctest(TEXT, {}, PAGE.name, None, 0)
    assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
    deal = Table(seed=example.globs["seed"]).game.deal
    assert set(deal.hands[deal.to_move[0]]) == set(example.globs["pack"][::4])


GUIDE = PAGE.with_name("variants.md").read_text(encoding="utf-8")


def test_the_guide_to_a_game_of_your_own_shows_call_break_as_it_is():
    source = inspect.getsource(call_break)
    assert source[source.index("class CallBreakRules") :] in GUIDE


def test_the_guide_names_all_that_may_be_imported_and_no_method_that_the_rules_lack():
    assert [name for name in sdk.__all__ if not re.search(rf"\b{name}\b", GUIDE)] == []
    methods = set(re.findall(r"`(?:self\.)?([a-z_]+)\(", GUIDE)) - {"deals_option", "seats_from"}
    assert len(methods) > 20 and [name for name in methods if not hasattr(sdk.Rules, name)] == []
