import doctest
import inspect
import re

from docs.update_options import PAGE, family, updated
from domain.variants import VARIANTS, whist
from tests.support.tables import Table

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


def test_the_guide_to_variants_shows_whist_as_it_is():
    source = inspect.getsource(whist)
    assert source[source.index("_BOOK =") :] in PAGE.with_name("variants.md").read_text(encoding="utf-8")
