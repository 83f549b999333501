"""What anyone is told of a game on offer: how it is played, and its options."""

from domain.levels import levels_for
from domain.variants import rules_for
from domain.variants.options import Needs, Option
from domain.variants.variant import Variant
from domain.visibility.events import Json

_TYPES = {"boolean": bool, "integer": int, "string": str}


def shown_variant(variant: Variant) -> Json:
    usual = rules_for(variant.name, variant.usual_players, {})
    return {
        "name": variant.name,
        "title": variant.title,
        "description": variant.description,
        "how_to_play": variant.how_to_play,
        "scoring": variant.scoring,
        "aliases": variant.aliases,
        "players": variant.players,
        "usual_players": variant.usual_players,
        "lowest_wins": usual.lowest_wins,
        "partners": usual.partners,
        "reasons": [
            {"reason": reason, "title": title, "explanation": variant.explanations.get(reason)}
            for reason, title in variant.reasons.items()
        ],
        "counts": usual.counted,
        "levels": levels_for(variant.name),
        "options": [_option(option, variant) for option in variant.options],
    }


def _option(option: Option, variant: Variant) -> Json:
    by_players = {str(players): option.default_for(players) for players in variant.players}
    default = option.default_for(variant.usual_players)
    return {
        "name": option.name,
        "label": option.label,
        "description": option.description,
        "type": option.type,
        "default": default,
        **{f"default_{name}": default if name == option.type else None for name in _TYPES},
        "default_by_players": by_players if option.per_player or option.defaults else None,
        "minimum": option.minimum,
        "maximum": option.maximum,
        "maximum_by_players": {str(players): most for players, most in option.maxima.items()} or None,
        "choices": option.choices,
        "needs": list(map(_need, option.needs)),
    }


def _need(need: Needs) -> Json:
    typed = {
        f"{field}_{name}s": [value for value in values if type(value) is kind]
        for field, values in (("when", need.when), ("values", need.values))
        for name, kind in _TYPES.items()
    }
    return {"when": need.when, "option": need.option, "values": need.values, **typed}
