"""A priority queue of integers. Unlike `heapq`, it makes no Python objects once it is compiled."""

from array import array


class Heap:
    """Ordered by key, and equal keys by rank."""

    def __init__(self) -> None:
        self.size = 0
        self.keys = array("d", [0] * 4)
        self.ranks = array("q", [0] * 4)
        self.items = array("q", [0] * 4)

    def push(self, key: float, rank: int, item: int) -> None:
        if self.size == len(self.keys):
            self.keys = array("d", bytes(self.keys) * 2)
            self.ranks = array("q", bytes(self.ranks) * 2)
            self.items = array("q", bytes(self.items) * 2)
        hole = self.size
        self.size += 1
        while hole and not self._precedes((hole - 1) >> 1, key, rank):
            self._move((hole - 1) >> 1, hole)
            hole = (hole - 1) >> 1
        self.keys[hole], self.ranks[hole], self.items[hole] = key, rank, item

    def pop(self) -> int:
        first = self.items[0]
        self.size -= 1
        last, hole, child = self.size, 0, 1
        while child < last:
            if child + 1 < last and self._precedes(child + 1, self.keys[child], self.ranks[child]):
                child += 1
            if not self._precedes(child, self.keys[last], self.ranks[last]):
                break
            self._move(child, hole)
            hole, child = child, 2 * child + 1
        self._move(last, hole)
        return first

    def _precedes(self, index: int, key: float, rank: int) -> bool:
        return self.keys[index] < key or (self.keys[index] == key and self.ranks[index] < rank)

    def _move(self, source: int, target: int) -> None:
        self.keys[target] = self.keys[source]
        self.ranks[target] = self.ranks[source]
        self.items[target] = self.items[source]
