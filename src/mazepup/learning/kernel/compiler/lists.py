"""Teaching Numba our lists: one list is a `Strip` of memory, and a list of lists is `Strips`.

Every place is checked, and a wrong one stops the code. NumPy's arrays would bring reference counts with them.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import (
    intrinsic,
    make_attribute_wrapper,
    models,
    overload,
    overload_method,
    register_model,
)

OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
I32, I64, DOUBLE = ir.IntType(32), ir.IntType(64), ir.DoubleType()
STORED = {"d": DOUBLE, "q": I64, "i": I32, "I": I32, "b": ir.IntType(8), "address": I64}


class Strip(types.IterableType):
    """Some items in a row. `kind` is as for an array, or "address" for objects."""

    def __init__(self, kind: str, item: Any = None, *, is_fixed: bool = False) -> None:
        self.kind, self.is_fixed = kind, is_fixed
        self.item = item or (types.float64 if kind == "d" else types.int64)
        super().__init__(f"Strip({kind}, {self.item}, {is_fixed})")

    @property
    def iterator_type(self) -> "Walk":
        return Walk(self)


class Walk(types.SimpleIteratorType):
    """A for loop's way along a strip."""

    def __init__(self, strip: Strip) -> None:
        self.strip = strip
        super().__init__(f"Walk({strip})", strip.item)


class Strips(types.Type):
    """Rows of different lengths, end to end: the `cells`, and where each row starts."""

    def __init__(self, cells: Strip) -> None:
        self.cells, self.starts = cells, Strip("i", is_fixed=True)
        super().__init__(f"Strips({cells})")


@register_model(Strips)
class _StripsModel(models.StructModel):
    def __init__(self, manager: Any, rows: Strips) -> None:
        super().__init__(manager, rows, [("cells", rows.cells), ("starts", rows.starts)])


@register_model(Strip)
class _StripModel(models.StructModel):
    def __init__(self, manager: Any, strip: Strip) -> None:
        super().__init__(manager, strip, [("cells", types.voidptr), ("size", types.int64)])


@register_model(Walk)
class _WalkModel(models.StructModel):
    def __init__(self, manager: Any, walk: Walk) -> None:
        super().__init__(manager, walk, [("strip", walk.strip), ("place", types.EphemeralPointer(types.int64))])


make_attribute_wrapper(Strip, "size", "size")
make_attribute_wrapper(Strips, "cells", "cells")
make_attribute_wrapper(Strips, "starts", "starts")


def make_strip(context: Any, builder: Any, kind: Strip, cells: Any, size: Any) -> Any:
    """Put a strip together."""
    strip = cgutils.create_struct_proxy(kind)(context, builder)
    strip.cells, strip.size = builder.bitcast(cells, cgutils.voidptr_t), size
    return strip._getvalue()


def stop(builder: Any) -> None:
    """End the call at once. The host then hands the job to Python."""
    builder.call(builder.module.declare_intrinsic("llvm.trap", fnty=ir.FunctionType(ir.VoidType(), [])), [])


def _address(builder: Any, kind: Strip, strip: Any, place: Any, *, checked: bool = True) -> Any:
    if checked:
        with builder.if_then(builder.icmp_unsigned(">=", place, builder.extract_value(strip, 1)), likely=False):
            stop(builder)
            builder.unreachable()
    cells = builder.bitcast(builder.extract_value(strip, 0), STORED[kind.kind].as_pointer())
    return builder.gep(cells, [place], inbounds=True)


def _read(builder: Any, kind: Strip, address: Any) -> Any:
    item = builder.load(address)
    if kind.kind == "address":
        return builder.inttoptr(item, cgutils.voidptr_t)
    return item if item.type in (DOUBLE, I64) else (builder.zext if kind.kind == "I" else builder.sext)(item, I64)


@intrinsic
def _get(typing: Any, strip: Any, place: Any) -> Any:
    def get(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _read(builder, strip, _address(builder, strip, *values))

    return strip.item(strip, types.int64), get


@intrinsic
def _set(typing: Any, strip: Any, place: Any, value: Any) -> Any:
    def put(context: Any, builder: Any, _: Any, values: Any) -> Any:
        stored = STORED[strip.kind]
        item = values[2] if stored in (DOUBLE, I64) else builder.trunc(values[2], stored)
        builder.store(item, _address(builder, strip, values[0], values[1]))
        return context.get_dummy_value()

    is_allowed = not strip.is_fixed and (strip.kind == "d" or not isinstance(value, types.Float))
    return (types.none(strip, types.int64, strip.item), put) if is_allowed else None


@intrinsic
def _row(typing: Any, cells: Any, starts: Any, row: Any) -> Any:
    def cut(context: Any, builder: Any, _: Any, values: Any) -> Any:
        whole, firsts, place = values
        last = builder.insert_value(firsts, builder.sub(builder.extract_value(firsts, 1), I64(1)), 1)
        address = _address(builder, starts, last, place)
        first, end = builder.load(address), builder.load(builder.gep(address, [I32(1)], inbounds=True))
        begins = _address(builder, cells, whole, first, checked=False)
        return make_strip(context, builder, cells, begins, builder.zext(builder.sub(end, first), I64))

    return cells(cells, starts, types.int64), cut


@overload(operator.getitem, jit_options=OPTIONS, strict=False)
def _getitem(items: Any, place: Any) -> Any:
    if isinstance(items, Strip) and isinstance(place, types.Integer | types.Boolean):
        return lambda items, place: _get(items, place)
    return (lambda items, place: _row(items.cells, items.starts, place)) if isinstance(items, Strips) else None


@overload(operator.setitem, jit_options=OPTIONS, strict=False)
def _setitem(items: Any, place: Any, value: Any) -> Any:
    return (lambda items, place, value: _set(items, place, value)) if isinstance(items, Strip) else None


@overload(len, jit_options=OPTIONS, strict=False)
def _length(items: Any) -> Any:
    if isinstance(items, Strips):
        return lambda items: items.starts.size - 1
    return (lambda items: items.size) if isinstance(items, Strip) else None


@lower_builtin("getiter", Strip)
def _begin_walk(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    walk = cgutils.create_struct_proxy(signature.return_type)(context, builder)
    walk.strip, walk.place = values[0], cgutils.alloca_once_value(builder, I64(0))
    return walk._getvalue()


@lower_builtin("iternext", Walk)
@iternext_impl(RefType.UNTRACKED)
def _walk_on(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    kind = signature.args[0]
    walk = cgutils.create_struct_proxy(kind)(context, builder, value=values[0])
    place = builder.load(walk.place)
    has_more = builder.icmp_signed("<", place, builder.extract_value(walk.strip, 1))
    result.set_valid(has_more)
    with builder.if_then(has_more):
        result.yield_(_read(builder, kind.strip, _address(builder, kind.strip, walk.strip, place, checked=False)))
        builder.store(builder.add(place, I64(1)), walk.place)


@overload(max, jit_options=OPTIONS, strict=False)
def _highest(items: Any) -> Any:
    def highest(items: Any) -> Any:
        best = items[0]
        for item in items:
            best = item if item > best else best
        return best

    return highest if isinstance(items, Strip) else None


@overload_method(Strip, "count", jit_options=OPTIONS)
def _count(items: Any, value: Any) -> Any:
    def count(items: Any, value: Any) -> Any:
        found = 0
        for item in items:
            found += item == value
        return found

    return count


@overload_method(Strip, "index", jit_options=OPTIONS)
def _index(items: Any, value: Any, start: Any = 0) -> Any:
    def index(items: Any, value: Any, start: Any = 0) -> Any:
        place = start
        while items[place] != value:
            place += 1
        return place

    return index
