"""Only `domain/variants` knows which game is which."""

import ast

import pytest

from domain.variants import VARIANTS
from tests.support.paths import ROOT

NAMES = {name for variant in VARIANTS.values() for name in (variant.name, *variant.aliases)}
OPEN_TO_ALL = ("declaration", "options", "rules", "variant")
CORE = [ROOT / "domain" / f"{name}.py" for name in ("decide", "evolve", "turns", "consequences")]


def mentions(source):
    """The lines that name a variant or reach into one's module. An example in the API's documentation may."""
    tree = ast.parse(source)
    examples = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg in ("example", "examples"):
            examples |= set(ast.walk(node.value))
        elif isinstance(node, ast.Dict):
            for key, value in zip(node.keys, node.values, strict=True):
                if getattr(key, "value", None) in ("example", "examples"):
                    examples |= set(ast.walk(value))
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(text)) if text in NAMES and node not in examples:
                yield node.lineno
            case ast.ImportFrom(module=str(module)) if module.startswith("domain.variants"):
                parts = module.split(".")[2:]
                named = [alias.name.lower() for alias in node.names]
                if (parts and parts[0] not in OPEN_TO_ALL) or any(n.startswith(tuple(NAMES)) for n in named):
                    yield node.lineno


def test_neither_the_service_nor_the_core_names_a_variant():
    paths = [*CORE, *(ROOT / "domain" / "phases").glob("*.py"), *(ROOT / "service").rglob("*.py")]
    assert [f"{path}:{line}" for path in paths for line in mentions(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        "if game.created.variant == 'spades': pass",
        "LIMITS = {'black_maria': 6}",
        "from domain.variants.spades import SpadesRules",
        "from domain.variants.hearts_games import DIRTY_LADY",
        "from domain.variants import HEARTS",
    ],
)
def test_the_check_sees_a_variant_named(source):
    assert list(mentions(source)) == [1]
