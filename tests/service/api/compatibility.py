"""The ways in which a newer OpenAPI document would break a program written against an older one."""

import math

from service.api.generator_compatibility import NULL
from tests.support.specification import name_of

PROSE = {"description", "summary", "example", "examples", "deprecated"}
FLOORS = {"minimum", "minLength", "minItems", "minProperties"}
CEILINGS = {"maximum", "maxLength", "maxItems", "maxProperties"}
RESTRICTIONS = {"pattern", "multipleOf", "uniqueItems", "exclusiveMinimum", "exclusiveMaximum", "not"}
NAMED_PARTS = {"paths", "properties", "responses", "content", "headers"}
"""The keys under these are names, so a property called `description` is not prose."""


def breaks(old, new):
    """A sentence for each. A request may become looser and an answer stricter, but not the other way."""
    comparison = _Comparison(old, new)
    found = list(comparison.named(old["paths"], new["paths"], "paths", sent=False))
    for kind in ("schemas", "securitySchemes"):
        gone = old["components"][kind].keys() - new["components"][kind].keys()
        found += [f"{kind} {name} has gone" for name in gone]
    return sorted(set(found))


class _Comparison:
    """In each method, `sent` says whether the client sends the thing compared, or receives it."""

    def __init__(self, old, new):
        self._documents, self._followed = (old, new), set()

    def named(self, old, new, where, sent):
        for name, part in old.items():
            if name in new:
                yield from self._part(part, new[name], f"{where} {name}", sent)
            else:
                yield f"{where} {name} has gone"

    def _part(self, old, new, where, sent):
        new = self._in_the_form_of(old, new)
        yield from (_stricter if sent else _looser)(old, new, where)
        if "operationId" in old:
            yield from self._parameters(old, new, where)
            if not old.get("security") and new.get("security") and {} not in new["security"]:
                yield f"{where} now needs credentials"
            if "requestBody" not in old and new.get("requestBody", {}).get("required"):
                yield f"{where} now needs a body"
        for key in old.keys() - PROSE - FLOORS - CEILINGS - RESTRICTIONS:
            if key in ("required", "nullable", "enum", "parameters") or old[key] is False or old[key] == []:
                continue
            if key in new:
                yield from self._value(key, old[key], new[key], f"{where} {key}", sent)
            else:
                yield f"{where} {key} has gone"

    def _in_the_form_of(self, old, new):
        """The same meaning may since have been written in another way."""
        if "allOf" in old and new.get("anyOf", [])[1:] == [NULL]:
            return new | {"allOf": new["anyOf"][:1], "nullable": True}
        if old.get("type") == "array" and (name := name_of(new)):
            return new | self._documents[1]["components"]["schemas"][name]
        return new

    def _value(self, key, old, new, where, sent):
        if key in NAMED_PARTS:
            yield from self.named(old, new, where, sent)
        elif key == "$ref" and old == new:
            yield from self._reference(old, sent)
        elif key in ("tags", "security"):
            # A generated client files an operation under its first tag.
            if any(item not in new for item in old) or (key == "tags" and old[0] != new[0]):
                yield f"{where} was {old}, and is {new}"
        elif key == "x-extensible-enum":
            yield from (f"{where} has lost {value}" for value in old if value not in new)
        elif key == "allOf" and len(old) == len(new):
            for before, after in zip(old, new, strict=True):
                yield from self._part(before, after, where, sent)
        elif key != "default" and isinstance(old, dict) and isinstance(new, dict):
            yield from self._part(old, new, where, sent or key == "requestBody")
        elif old != new:
            yield f"{where} was {old}, and is {new}"

    def _parameters(self, old, new, where):
        before, after = ({f"{p['in']} {p['name']}": p for p in o.get("parameters", ())} for o in (old, new))
        yield from self.named(before, after, where, sent=True)
        for name in after.keys() - before.keys():
            if after[name].get("required"):
                yield f"{where} {name} is new and required"

    def _reference(self, reference, sent):
        if (reference, sent) not in self._followed:
            self._followed.add((reference, sent))
            *_, kind, name = reference.split("/")
            old, new = (document["components"][kind] for document in self._documents)
            yield from self.named({name: old[name]}, new, kind, sent)


def _required(part):
    """A schema lists its required fields, and a parameter or a body says whether it is required itself."""
    required = part.get("required") or ()
    return {"itself"} if required is True else set(required)


def _stricter(old, new, where):
    tighter = [key for key in FLOORS if new.get(key, -math.inf) > old.get(key, -math.inf)]
    tighter += [key for key in CEILINGS if new.get(key, math.inf) < old.get(key, math.inf)]
    tighter += [key for key in RESTRICTIONS if key in new and new[key] != old.get(key)]
    if "enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])):
        tighter.append("enum")
    if old.get("nullable") and not new.get("nullable"):
        tighter.append("nullable")
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        tighter.append("additionalProperties")
    yield from (f"{where} {key} is stricter" for key in tighter)
    yield from (f"{where} {name} is now required" for name in _required(new) - _required(old))


def _looser(old, new, where):
    if new.get("nullable") and not old.get("nullable"):
        yield f"{where} may now be null"
    yield from (f"{where} {name} may now be missing" for name in _required(old) - _required(new))
