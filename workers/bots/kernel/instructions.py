"""Machine instructions that Python has no words for. LLVM finds the best form for each processor.

Each function here builds code; `instructions.pyi` shows how that code is called.
"""

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from workers.bots.kernel.layout import OUTPUT, SLOTS, VALUES, WIDTH

_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_WORD = ir.IntType(64)


@intrinsic
def count(_typing, cards):
    """How many cards a set holds."""
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@intrinsic
def first(_typing, cards):
    """The lowest bit of a set, which in one suit is the highest card."""

    def build(_context, builder, _signature, args):
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), build


@intrinsic
def last(_typing, cards):
    """The highest bit of a set, which in one suit is the lowest card; -1 if it is empty."""

    def build(_context, builder, _signature, args):
        return builder.sub(_WORD(63), builder.ctlz(args[0], ir.IntType(1)(0)))

    return types.int64(types.int64), build


class _Layer(types.Type):
    """A network's hidden layer, held in registers."""


_LAYER = _Layer("Layer")


@register_model(_Layer)
class _LayerModel(models.PrimitiveModel):
    def __init__(self, manager, numba_type):
        super().__init__(manager, numba_type, _FLOATS)


def _row(builder, net, bank, slot, value):
    place = builder.add(builder.mul(bank, _WORD(SLOTS * VALUES)), builder.add(_WORD(slot * VALUES), value))
    return builder.load(builder.gep(builder.bitcast(net, _FLOATS.as_pointer()), [place]), align=4)


@intrinsic
def blank(_typing):
    return _LAYER(), lambda *_: _FLOATS(None)


@intrinsic(prefer_literal=True)
def add_features(_typing, layer, net, bank, slot, features):
    """`layer`, plus a row of weights for each feature, from `slot` on. Values are held to their range."""
    if not isinstance(slot, types.IntegerLiteral):
        return None

    def build(context, builder, _signature, args):
        total = args[0]
        for place, kind in enumerate(features):
            value = context.cast(builder, builder.extract_value(args[4], place), kind, types.int64)
            value = builder.select(builder.icmp_signed("<", value, _WORD(0)), _WORD(0), value)
            value = builder.select(builder.icmp_signed("<", value, _WORD(VALUES)), value, _WORD(VALUES - 1))
            total = builder.fadd(total, _row(builder, args[1], args[2], slot.literal_value + place, value))
        return total

    return _LAYER(layer, net, types.int64, slot, features), build


@intrinsic
def output(_typing, layer, net, bank):
    """The weighted sum of the layer's positive units, added in one order on every processor."""

    def build(_context, builder, _signature, args):
        active = builder.select(builder.fcmp_ordered(">", args[0], _FLOATS(None)), args[0], _FLOATS(None))
        terms, size = builder.fmul(active, _row(builder, args[1], args[2], OUTPUT, _WORD(0))), WIDTH
        while size := size // 2:
            lanes = ir.VectorType(ir.IntType(32), size)
            low, high = (lanes(list(range(start, start + size))) for start in (0, size))
            terms = builder.fadd(
                builder.shuffle_vector(terms, terms, low), builder.shuffle_vector(terms, terms, high)
            )
        return builder.extract_element(terms, _WORD(0))

    return types.float32(layer, net, types.int64), build
