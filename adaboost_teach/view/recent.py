"""Remember a method's answers for the latest rounds."""

from collections.abc import Callable
from typing import Any, TypeVar

Answer = TypeVar("Answer")


def recent(method: Callable[[Any, int], Answer]) -> Callable[[Any, int], Answer]:
    """For the last two. lru_cache would refer to the owner, and keep its trace alive."""

    def recall(owner: Any, m: int) -> Answer:
        kept = vars(owner).setdefault(f"recent {method.__name__}", {})
        kept[m] = kept.pop(m) if m in kept else method(owner, m)
        if len(kept) > 2:
            del kept[next(iter(kept))]
        return kept[m]

    return recall
