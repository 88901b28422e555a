"""Teaching Numba `put_back`, which copies one object's fields over another's."""

import inspect
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from mazepup.learning.kernel.compiler.lists import OPTIONS, STORED, Strip, Strips, stop
from mazepup.learning.kernel.compiler.objects import Instance, load, store, type_of
from mazepup.learning.kernel.restoring import put_back


def _copy_fields(context: Any, builder: Any, instance: Instance, thing: Any, twin: Any) -> None:
    for name in dict.fromkeys(name for kind in instance.kind.__mro__ for name in inspect.get_annotations(kind)):
        try:
            kind = type_of(instance.annotation(name) or str)
        except TypeError:
            continue  # Only Python can use it.
        if getattr(kind.cells if isinstance(kind, Strips) else kind, "is_fixed", False):
            continue
        field = instance.field(name)
        mine, theirs = (load(context, builder, kind, each, field[1]) for each in (thing, twin))
        if isinstance(kind, Instance):
            _copy_fields(context, builder, kind, mine, theirs)
        elif isinstance(kind, Strips):
            _copy_items(builder, kind.cells, builder.extract_value(mine, 0), builder.extract_value(theirs, 0))
        elif isinstance(kind, Strip):
            _copy_items(builder, kind, mine, theirs)
        else:
            field[3] = True
            store(builder, kind, theirs, thing, field[1])


def _copy_items(builder: Any, kind: Strip, mine: Any, theirs: Any) -> None:
    size = builder.extract_value(mine, 1)
    with builder.if_then(builder.icmp_unsigned("!=", size, builder.extract_value(theirs, 1)), likely=False):
        stop(builder)
    width = getattr(STORED[kind.kind], "width", 64) // 8
    cgutils.raw_memmove(builder, builder.extract_value(mine, 0), builder.extract_value(theirs, 0), size, width)


@intrinsic
def _put_back(typing: Any, thing: Any, twin: Any) -> Any:
    def copy(context: Any, builder: Any, _: Any, values: Any) -> Any:
        _copy_fields(context, builder, thing, *values)
        return context.get_dummy_value()

    return types.none(thing, thing), copy


def teach_put_back() -> None:
    """Let compiled code call it."""
    overload(put_back, jit_options=OPTIONS, strict=False)(
        lambda thing, twin: lambda thing, twin: _put_back(thing, twin)
    )
