"""Machine instructions that Python has no words for. LLVM finds the best form for each processor.

Each function here builds code; `instructions.pyi` shows how that code is called.
"""

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, register_model

from workers.bots.kernel.layout import OUTPUT, SLOTS, STEPS, VALUES, WIDTH

_UNITS = ir.VectorType(ir.IntType(16), WIDTH)
_PRODUCTS = ir.VectorType(ir.IntType(32), WIDTH)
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
        super().__init__(manager, numba_type, _UNITS)


def _row(builder, net, bank, slot, value):
    place = builder.mul(builder.add(builder.mul(bank, _WORD(SLOTS)), slot), _WORD(VALUES))
    rows = builder.gep(builder.bitcast(net, _UNITS.as_pointer()), [place])
    return builder.load(builder.gep(rows, [value]), align=2)


@intrinsic
def blank(_typing):
    return _LAYER(), lambda *_: _UNITS(None)


@intrinsic
def add_features(_typing, layer, net, bank, slot, features):
    """`layer`, plus a row of weights for each feature, from `slot` on. Values are held to their range."""

    def build(context, builder, _signature, args):
        total = args[0]
        for place, kind in enumerate(features):
            value = context.cast(builder, builder.extract_value(args[4], place), kind, types.int64)
            value = builder.select(builder.icmp_signed("<", value, _WORD(0)), _WORD(0), value)
            value = builder.select(builder.icmp_signed("<", value, _WORD(VALUES)), value, _WORD(VALUES - 1))
            row = _row(builder, args[1], args[2], args[3], builder.add(value, _WORD(place * VALUES)))
            total = builder.add(total, row)
        return total

    return _LAYER(layer, net, types.int64, types.int64, features), build


@intrinsic
def output(_typing, layer, net, bank):
    """The weighted sum of the layer's positive units."""

    def build(_context, builder, _signature, args):
        active = builder.select(builder.icmp_signed(">", args[0], _UNITS(None)), args[0], _UNITS(None))
        weights = _row(builder, args[1], args[2], _WORD(OUTPUT), _WORD(0))
        terms = builder.mul(builder.sext(active, _PRODUCTS), builder.sext(weights, _PRODUCTS))
        kind = ir.FunctionType(_PRODUCTS.element, [_PRODUCTS])
        add_up = get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{WIDTH}i32")
        total = builder.sitofp(builder.call(add_up, [terms]), ir.DoubleType())
        return builder.fmul(total, ir.DoubleType()(STEPS**-2))

    return types.float64(layer, net, types.int64), build
