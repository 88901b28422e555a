"""One call to compiled code: copy the arguments in, run it, and copy back what it changed.

The code works on copies. So if it fails, nothing has changed, and Python can do the job instead.
"""

import atexit
import threading
import weakref
from array import array
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from mazepup.learning.kernel.arrays import Packable, Rows, filled
from mazepup.learning.kernel.built import RESULTS, Shape, class_name, entry_name
from mazepup.learning.kernel.hosts import STACK, Host, Kernel, find_kernel
from mazepup.learning.kernel.twister import Twister

LEAST_MEMORY, MOST_MEMORY = 2**21, 2**32 - 2**20
MOST_WASTED = 2**25  # Bytes, of fixed arrays that Python has finished with. Past that, the memory is given back.
_of_this_thread = threading.local()
atexit.register(lambda: vars(_of_this_thread).clear())  # While wasmtime is still there to free the memory.


class DeclinedError(Exception):
    """This call cannot be made compiled."""


class Header:
    """A call's arguments, laid out in slots. A slot holds a number, or the address of an object or an array."""

    def __init__(self, classes: dict[str, list[Any]], size: int) -> None:
        self.classes, self.size = classes, size
        self.wholes: dict[int, int] = {}
        self.decimals: dict[int, float] = {}
        self.pointers: dict[int, int] = {}  # To other slots.
        self.arrays: list[tuple[int, array[Any], bool]] = []  # Each with its slot, and whether it is fixed.
        self.objects: dict[int, tuple[int, Any]] = {}  # By id, each with its first slot.
        self.to_set: list[tuple[Any, str, int, Shape]] = []  # The fields that the code may set.
        self.to_finish: list[Callable[[], object]] = []

    def put(self, value: Any, shape: Shape, slot: int) -> int:
        """Lay out one value. Gives the next free slot."""
        kind = shape[0]
        if kind == "float":
            self.decimals[slot] = value
        elif kind in ("int", "bool"):
            self.wholes[slot] = value
        elif kind == "object":
            self.pointers[slot] = self._place(value, shape[1])
        elif kind == "objects":
            first, self.size = self.size, self.size + len(value)
            self.pointers[slot], self.wholes[slot + 1] = first, len(value)
            for place, each in enumerate(value, first):
                self.pointers[place] = self._place(each, shape[1])
            return slot + 2
        elif kind == "tuple":
            for part, its_shape in zip(value, shape[1], strict=True):
                slot = self.put(part, its_shape, slot)
            return slot
        else:
            return self._put_list(value, shape, slot)
        return slot + 1

    def _put_list(self, value: Any, shape: Shape, slot: int) -> int:
        packed, is_fixed = _packed(value, shape), shape[2]
        if packed is not value and not is_fixed:
            self.to_finish.append(lambda: value.__setitem__(slice(None), packed.tolist()))
        for part in (packed.cells, packed.starts) if shape[0] == "rows" else (packed,):
            self.arrays.append((slot, part, is_fixed and packed is value))
            self.wholes[slot + 1] = len(part)
            slot += 2
        return slot

    def _place(self, thing: Any, name: str) -> int:
        """Give an object slots of its own, for the fields that the code uses."""
        if id(thing) in self.objects:
            return self.objects[id(thing)][0]
        (size, *fields), first = self.classes[name], self.size
        self.objects[id(thing)], self.size = (first, thing), first + size
        if type(thing) is Random:
            rng, thing = thing, Twister(thing)
            if thing.is_half_way:
                raise DeclinedError
            self.to_finish.append(lambda: thing.catch_up(rng))
        if class_name(type(thing)) != name:
            raise DeclinedError  # A subclass may do things its own way.
        for field, slot, shape, is_set in fields:
            value = getattr(thing, field)
            if shape[0] == "constant":
                if value is not getattr(type(thing), field):
                    raise DeclinedError  # Such as a pupil's own rule.
                continue
            if type(value) is list and shape[0] in ("list", "rows") and isinstance(thing, Packable):
                value = _kept_packed(thing, field, shape)
            self.put(value, shape, first + slot)
            if is_set:
                self.to_set.append((thing, field, first + slot, shape))
        return first

    def as_bytes(self, address: int, addresses: dict[int, int]) -> memoryview:
        """The slots, given where they will be, and where each array is by its id."""
        slots = filled("q", 0, self.size)
        for slot, whole in self.wholes.items():
            slots[slot] = whole
        for slot, other in self.pointers.items():
            slots[slot] = address + 8 * other
        for slot, part, _ in self.arrays:
            slots[slot] = addresses[id(part)]
        content = memoryview(slots).cast("B")
        decimals: Any = content.cast("d")
        for slot, decimal in self.decimals.items():
            decimals[slot] = decimal
        return content

    def read_back(self, content: memoryview, address: int, result: Shape) -> Any:
        """Set the fields that the code may have set, and give its result."""
        wholes, decimals = content.cast("q"), content.cast("d")

        def read(slot: int, shape: Shape) -> Any:
            if shape[0] == "tuple":
                return tuple(read(place, part) for place, part in enumerate(shape[1], slot)) or None
            if shape[0] == "object":
                return next(thing for first, thing in self.objects.values() if address + 8 * first == wholes[slot])
            return decimals[slot] if shape[0] == "float" else bool(wholes[slot]) if shape[0] == "bool" else wholes[slot]

        for thing, field, slot, shape in self.to_set:
            setattr(thing, field, read(slot, shape))
        for finish in self.to_finish:
            finish()
        return read(0, result)


def _packed(value: Any, shape: Shape) -> Any:
    if isinstance(value, Rows | array):
        assert (value if isinstance(value, array) else value.cells).typecode == shape[1], shape
        return value
    return Rows.of(value, shape[1]) if shape[0] == "rows" else array(shape[1], value)


def _kept_packed(owner: Packable, field: str, shape: Shape) -> Any:
    if shape[2]:
        if field not in owner.packed_copies:
            owner.packed_copies[field] = _packed(getattr(owner, field), shape)
        return owner.packed_copies[field]
    setattr(owner, field, _packed(getattr(owner, field), shape))
    owner.packed_names += (field,)
    return getattr(owner, field)


class Workshop:
    """A host's memory. After the stack come the fixed arrays, which stay; then the rest, for one call."""

    def __init__(self, host: Host) -> None:
        self.host, self.top, self.wasted = host, STACK, 0
        self.fixed: dict[int, tuple[int, weakref.ref[array[Any]]]] = {}  # By id, each with its place.

    def has_room(self, header: Header) -> bool:
        """Whether a call fits beside what is already here."""
        return self.top + _bytes_for(header, self.fixed) <= len(self.host.memory)

    def call(self, entry: str, header: Header, result: Shape) -> Any:
        """Make the call."""
        memory, base, places, changing = self.host.memory, self.host.base, dict[int, int](), []
        for _, part, is_fixed in header.arrays:
            if is_fixed and id(part) not in self.fixed:
                self._keep(part)
        top = self.top
        for _, part, _ in header.arrays:
            if id(part) in self.fixed:
                places[id(part)] = base + self.fixed[id(part)][0]
            elif id(part) not in places:
                places[id(part)] = base + top
                changing.append((part, top))
                top = _copy_in(memory, part, top)
        end = top + 8 * header.size
        memory[top:end] = header.as_bytes(base + top, places)
        if not self.host.run(entry, base + top):
            raise DeclinedError

        def copy_back() -> Any:
            for part, place in changing:
                with memoryview(part) as view:
                    view.cast("B")[:] = memory[place : place + view.nbytes]
            return header.read_back(memory[top:end], base + top, result)

        try:
            return copy_back()
        except KeyboardInterrupt:  # Half a result would be worse than none.
            copy_back()
            raise

    def _keep(self, part: "array[Any]") -> None:
        key, size, me = id(part), len(part) * part.itemsize, weakref.ref(self)
        home = vars(_of_this_thread)

        def let_go(_: object) -> None:
            if workshop := me():
                del workshop.fixed[key]
                workshop.wasted += size
                if workshop.wasted > MOST_WASTED and home.get("workshop") is workshop:
                    del home["workshop"]

        self.fixed[key] = self.top, weakref.ref(part, let_go)
        self.top = _copy_in(self.host.memory, part, self.top)


def _copy_in(memory: memoryview, part: "array[Any]", place: int) -> int:
    """Gives the next free place."""
    size = len(part) * part.itemsize
    with memoryview(part) as view:
        memory[place : place + size] = view.cast("B")
    return place + size + -size % 16


def _bytes_for(header: Header, already: Any = ()) -> int:
    return 8 * header.size + sum(
        16 + len(part) * part.itemsize for _, part, _ in header.arrays if id(part) not in already
    )


def _workshop_for(kernel: Kernel, header: Header) -> Workshop:
    workshop: Workshop | None = getattr(_of_this_thread, "workshop", None)
    if workshop is None or not workshop.has_room(header):
        needed = STACK + _bytes_for(header)
        if needed > MOST_MEMORY:
            raise DeclinedError
        workshop = _of_this_thread.workshop = None  # Let go of the old memory first.
        try:
            host = kernel.make_host(min(MOST_MEMORY, LEAST_MEMORY + needed * 3 // 2))
        except MemoryError:
            raise DeclinedError from None
        workshop = _of_this_thread.workshop = Workshop(host)
    return workshop


def call_compiled(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """Do just what `function(*arguments)` would do, or else raise DeclinedError and change nothing."""
    kernel, entry = find_kernel(), entry_name(function, map(type, arguments))
    if kernel is None or entry not in kernel.built.entries:
        raise DeclinedError
    takes, gives = kernel.built.entries[entry]
    header = Header(kernel.built.classes, RESULTS + takes[2])
    header.put(arguments, takes, RESULTS)
    return _workshop_for(kernel, header).call(entry, header, gives)
