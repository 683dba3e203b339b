"""What a cache knows of prompts: the spans that they share, and those of them that it holds."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tensor_cast.workload.prefixes import Spans


class SpanTable:
    """A workload's spans, as the core reads them."""

    def __init__(self, spans: "Spans") -> None:
        self.parent, self.end, self.key = spans.parent.data, spans.end.data, spans.key.data

    def path_to(self, span: int) -> list[int]:
        path = []
        while span >= 0:
            path.append(span)
            span = self.parent[span]
        path.reverse()
        return path


class Segment:
    """Blocks that can be found again: a span in the prefix tree, or what a pre-empted request left."""

    def __init__(self, parent: "Segment | None", key: int) -> None:
        self.parent, self.key = parent, key
        self.child: Segment | None = None
        self.other_children: dict[int, Segment] | None = None
        """Few have more than one, and a dictionary would be most of a segment's cost."""
        self.tokens = 0
        """On the device. Eviction shortens it from the end."""
        self.offloaded_tokens = self.written_tokens = 0
        """Those that follow in the tiers below, and the most that were ever in the lowest."""
        self.users = 0
        # Without users it stands in the free queue, behind so many bytes that hold nothing to be found.
        self.bytes_ahead = 0.0
        self.earlier = self.later = self

    def find(self, key: int) -> "Segment | None":
        if self.child is not None and self.child.key == key:
            return self.child
        return None if self.other_children is None else self.other_children.get(key)

    def adopt(self, child: "Segment") -> None:
        if self.child is None:
            self.child = child
        elif self.other_children is None:
            self.other_children = {child.key: child}
        else:
            self.other_children[child.key] = child

    def leave_if_empty(self) -> None:
        parent = self.parent
        if parent is None or self.tokens or self.offloaded_tokens:
            return
        if parent.child is self:
            parent.child = None
        elif parent.other_children is not None:
            del parent.other_children[self.key]


class Blocks:
    """What one request holds."""

    def __init__(self, spans: SpanTable, path: list[int]) -> None:
        self.spans, self.path = spans, path
        self.adapter = self.assumed_hit_tokens = 0
        """The start of its prompt that a stated hit rate saves from being computed."""
        self.shared_tokens = 0
        self.deepest: Segment | None = None
        self.depth = 0
        self.own_bytes = 0.0
        self.left: Segment | None = None
        """Its own blocks after a pre-emption, if it has no path."""

    def key(self, depth: int) -> int:
        """The same tokens give other keys and values under another adapter."""
        span: int = self.path[depth]
        return self.spans.key[span] + (0 if depth else self.adapter << 40)

    def end(self, depth: int) -> int:
        span: int = self.path[depth]
        return self.spans.end[span]
