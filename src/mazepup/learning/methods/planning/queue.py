"""A queue that gives up its most urgent item first. It is a binary heap of whole numbers, each in it at most once."""

from array import array

from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import Decimals, Wholes, filled


class Queue:
    """
    >>> queue = Queue()
    >>> queue.make_room(3)
    >>> for item, priority in [(0, 0.2), (1, 0.5), (2, 0.3), (0, 0.4), (1, 0.1)]:
    ...     queue.add(item, priority)
    >>> [queue.take() for _ in range(queue.count)]
    [1, 0, 2]
    """

    heap: Wholes  # The first `count` are waiting. Place p is at least as urgent as places 2p + 1 and 2p + 2.
    count: int
    priorities: Decimals  # These two are by item.
    places: Wholes

    def __init__(self) -> None:
        self.heap, self.count, self.priorities, self.places = array("i"), 0, array("d"), array("i")

    def add(self, item: int, priority: float) -> None:
        """Put an item in. One that is waiting already keeps the higher of its two priorities."""
        place = self.places[item]
        if place == NOTHING:
            place = self.count
            self.count += 1
        elif priority <= self.priorities[item]:
            return
        self.priorities[item] = priority
        while place and self.priorities[self.heap[(place - 1) // 2]] < priority:
            self.put(self.heap[(place - 1) // 2], place)
            place = (place - 1) // 2
        self.put(item, place)

    def take(self) -> int:
        """Take out the most urgent."""
        self.count -= 1
        first, last, place, below = self.heap[0], self.heap[self.count], 0, 1
        while below < self.count:
            if below + 1 < self.count and self.priorities[self.heap[below + 1]] > self.priorities[self.heap[below]]:
                below += 1
            if self.priorities[self.heap[below]] <= self.priorities[last]:
                break
            self.put(self.heap[below], place)
            place, below = below, 2 * below + 1
        self.put(last, place)
        self.places[first] = NOTHING
        return first

    def put(self, item: int, place: int) -> None:
        """Move an item to a place in the heap."""
        self.heap[place], self.places[item] = item, place

    def make_room(self, items: int) -> None:
        """Get ready for any item below this number."""
        if (more := items - len(self.heap)) > 0:
            self.heap.extend(filled("i", 0, more))
            self.priorities.extend(filled("d", 0, more))
            self.places.extend(filled("i", NOTHING, more))

    def waiting(self) -> list[list[float]]:
        """Each item with its priority. Adding them in this order makes the same queue again."""
        return [[item, self.priorities[item]] for item in self.heap[: self.count]]
