"""How a model talks to its front end, whichever host carries the messages."""

from collections.abc import Callable
from typing import Any

from ..words.language import _

Message = dict[str, Any]  # as JSON can hold it


def failure(error: Exception) -> str:
    """What a reader is told when a gesture raises an error, which has no cell to show in."""
    return _("That did not work. {kind}: {error}", kind=type(error).__name__, error=error)


class Model:
    """It publishes what the front end shows, and receives what the reader does."""

    def __init__(self) -> None:
        self.published: Message = {}
        self._carry: Callable[[Message], None] | None = None

    def connect(self, carry: Callable[[Message], None]) -> None:
        """Hand `carry` all that is published so far, and from then on each change."""
        self._carry = carry
        carry(self.published)

    def _publish(self, **changes: object) -> None:
        self.published |= changes
        if self._carry:
            self._carry(changes)

    def receive(self, message: Message) -> Message | None:
        """Do the message's "action", and return the reply if it asks for one."""
        raise NotImplementedError
