"""Teaching Numba our objects. One is the address of its fields, and its class's annotations say what those are."""

import inspect
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile
from random import Random
from typing import Annotated, Any, ClassVar, NoReturn, get_args, get_origin

from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.extending import intrinsic, models, overload, register_model

from mazepup.learning.kernel.built import Shape, class_name
from mazepup.learning.kernel.compiler.lists import DOUBLE, I64, OPTIONS, Strip, Strips, make_strip, stop
from mazepup.learning.kernel.twister import Twister

NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean}
LAYOUTS: dict[str, list[Any]] = {}  # As in the index. A field is listed when the code first uses it.


class Instance(types.Type):
    """An object of just this class."""

    def __init__(self, kind: type) -> None:
        self.kind, self.layout = kind, LAYOUTS.setdefault(class_name(kind), [0])
        super().__init__(f"Instance({class_name(kind)})")

    def annotation(self, name: str) -> Any:
        """What a field is declared to be. None if it is no field, or has its value in the class."""
        found = next((hints[name] for hints in map(_hints, self.kind.__mro__) if name in hints), None)
        return None if get_origin(found) is ClassVar or callable(getattr(self.kind, name, None)) else found

    def field(self, name: str) -> list[Any]:
        """A field's name, slot and shape, and whether the code sets it."""
        if name not in (field[0] for field in self.layout[1:]):
            hint, slot = self.annotation(name), self._slot_of(name)
            shape = shape_of(type_of(hint)) if hint else ["constant"]
            self.layout.append([name, slot, shape, False])
            self.layout[0] = max(self.layout[0], slot + slots_of(shape))
        found: list[Any] = next(field for field in self.layout[1:] if field[0] == name)
        return found

    def _slot_of(self, name: str) -> int:
        """Fields lie in the order that they are declared, so that processes which compile side by side agree."""
        slot, declared = 0, dict.fromkeys(each for kind in reversed(self.kind.__mro__) for each in _hints(kind))
        for other in takewhile(name.__ne__, declared):
            with suppress(TypeError):  # One that the kernel cannot hold takes no room.
                slot += slots_of(shape_of(type_of(hint))) if (hint := self.annotation(other)) else 0
        return slot if self.annotation(name) else 0


def merged(layouts: Iterable[dict[str, list[Any]]]) -> dict[str, list[Any]]:
    """One layout for each class, with every field that any process's code has used."""
    sizes: dict[str, int] = {}
    fields: dict[str, dict[str, list[Any]]] = {}
    for layout in layouts:
        for kind, (size, *used) in layout.items():
            sizes[kind], known = max(size, sizes.get(kind, 0)), fields.setdefault(kind, {})
            for name, slot, shape, is_set in used:
                known[name] = [name, slot, shape, is_set or (name in known and known[name][3])]
    return {kind: [sizes[kind], *sorted(fields[kind].values())] for kind in sorted(sizes)}


_hints = cache(inspect.get_annotations)
register_model(Instance)(models.OpaqueModel)


def type_of(hint: Any, *, is_fixed: bool = False) -> Any:
    """Numba's type for an annotation."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        kinds = [part for part in parts[1:] if part != "fixed"]
        is_fixed = "fixed" in parts[1:]
        return Strip(kinds[0], is_fixed=is_fixed) if kinds else type_of(parts[0], is_fixed=is_fixed)
    if origin in (list, Sequence):
        is_fixed, item = is_fixed or origin is Sequence, parts[0]
        if get_origin(item) in (list, Sequence):
            return Strips(type_of(item, is_fixed=is_fixed))
        if item in NUMBERS:
            return Strip("d" if item is float else "q", is_fixed=is_fixed)
        return Strip("address", type_of(item), is_fixed=True)
    if origin is tuple or hint is None:
        return types.BaseTuple.from_types([type_of(part) for part in parts])
    if not isinstance(hint, type) or hint in (object, str, dict, list, array):
        raise TypeError(f"The kernel cannot hold a {hint!r}. docs/kernel.md lists what it can.")
    if issubclass(hint, tuple):
        return types.BaseTuple.from_types([type_of(part) for part in _hints(hint).values()], hint)
    return NUMBERS.get(hint) or Instance(Twister if hint is Random else hint)


def shape_of(kind: Any) -> Shape:
    """How a value of this type lies in a header."""
    if isinstance(kind, Instance):
        return ["object", class_name(kind.kind)]
    if isinstance(kind, Strip):
        return ["objects", class_name(kind.item.kind)] if kind.kind == "address" else ["list", kind.kind, kind.is_fixed]
    if isinstance(kind, Strips):
        return ["rows", kind.cells.kind, kind.cells.is_fixed]
    if isinstance(kind, types.BaseTuple):
        parts = [shape_of(part) for part in kind]
        return ["tuple", parts, sum(map(slots_of, parts))]
    return [next(plain.__name__ for plain, number in NUMBERS.items() if number == kind)]


def slots_of(shape: Shape) -> int:
    """How much of a header it takes."""
    return int(
        shape[2] if shape[0] == "tuple" else {"constant": 0, "list": 2, "objects": 2, "rows": 4}.get(shape[0], 1)
    )


def _slot(builder: Any, first: Any, slot: int, stored: Any = I64) -> Any:
    return builder.gep(builder.bitcast(first, stored.as_pointer()), [I64(slot)], inbounds=True)


def load(context: Any, builder: Any, kind: Any, first: Any, slot: int) -> Any:
    """Read a value, given an address and a number of slots on from it."""
    if isinstance(kind, types.BaseTuple):
        parts = []
        for part in kind:
            parts.append(load(context, builder, part, first, slot))
            slot += slots_of(shape_of(part))
        return context.make_tuple(builder, kind, parts)
    if isinstance(kind, Strips):
        parts = [load(context, builder, kind.cells, first, slot), load(context, builder, kind.starts, first, slot + 2)]
        return cgutils.make_anonymous_struct(builder, parts)
    if isinstance(kind, Strip):
        cells, size = builder.load(_slot(builder, first, slot)), builder.load(_slot(builder, first, slot + 1))
        for each in (cells, size):  # No field is ever given another list, so this need not be read again and again.
            each.set_metadata("invariant.load", builder.module.add_metadata([]))
        return make_strip(context, builder, kind, builder.inttoptr(cells, cgutils.voidptr_t), size)
    value = builder.load(_slot(builder, first, slot, DOUBLE if kind == types.float64 else I64))
    if isinstance(kind, Instance):
        return builder.inttoptr(value, cgutils.voidptr_t)
    return builder.icmp_signed("!=", value, I64(0)) if kind == types.boolean else value


def store(builder: Any, kind: Any, value: Any, first: Any, slot: int) -> None:
    """Write a number, an object's address, or a tuple of those."""
    if isinstance(kind, types.BaseTuple):
        for place, part in enumerate(kind):
            store(builder, part, builder.extract_value(value, place), first, slot + place)
    elif isinstance(kind, Strip | Strips):
        raise TypeError("In the kernel, a field cannot be given another list. Change the list's items instead.")
    else:
        value = builder.ptrtoint(value, I64) if isinstance(kind, Instance) else value
        value = builder.zext(value, I64) if kind == types.boolean else value
        builder.store(value, _slot(builder, first, slot, value.type))


@intrinsic
def _stop(typing: Any) -> Any:
    def trap(context: Any, builder: Any, *_: Any) -> Any:
        stop(builder)
        return context.get_dummy_value()

    return types.none(), trap


@cache
def teach(function: Any) -> None:
    """Let compiled code call a function. One that only raises an error stops the code instead."""
    if inspect.get_annotations(function).get("return") is NoReturn:
        overload(function, jit_options=OPTIONS, strict=False)(lambda *given: lambda *given: _stop())
    else:
        overload(function, jit_options=OPTIONS, strict=False)(lambda *given, **named: function)


@infer_getattr
class _Attributes(AttributeTemplate):
    key = Instance

    def generic_resolve(self, instance: Instance, name: str) -> Any:
        if hint := instance.annotation(name):
            return type_of(hint)
        value = inspect.getattr_static(instance.kind, name, None)
        if inspect.isfunction(value):
            return types.BoundFunction(_method(value, name), instance)
        return None if value is None else self.context.resolve_value_type(getattr(instance.kind, name))


@cache
def _method(function: Any, name: str) -> Any:
    """A call to a method is a call to its function, with the object first."""

    class Method(AbstractTemplate):
        key = (function, name)

        def generic(self, given: Any, named: Any) -> Any:
            called = self.context.resolve_value_type(function)
            signature = called.get_call_type(self.context, (self.this, *given), named)
            return signature and signature.as_method()

    @lower_builtin((function, name), Instance, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        called = context.typing_context.resolve_value_type(function)
        return context.get_function(called, signature)(builder, values)

    return Method


@lower_getattr_generic(Instance)
def _get(context: Any, builder: Any, instance: Instance, address: Any, name: str) -> Any:
    slot = instance.field(name)[1]
    if hint := instance.annotation(name):
        return load(context, builder, type_of(hint), address, slot)
    value = getattr(instance.kind, name)
    return context.get_constant_generic(builder, context.typing_context.resolve_value_type(value), value)


@lower_setattr_generic(Instance)
def _set(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    (instance, given), kind = signature.args, type_of(signature.args[0].annotation(name))
    if kind == types.int64 and isinstance(given, types.Float):
        raise TypeError(f"{instance.kind.__name__}.{name} is a whole number, but is given a decimal.")
    field = instance.field(name)
    field[3] = True
    store(builder, kind, context.cast(builder, values[1], given, kind), values[0], field[1])
