"""What every widget here shares: a still picture, and errors that can be seen."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.figure import Figure


def png(figure: Figure, dpi: int = 110) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None})
    return buffer.getvalue()


def with_still(bundle: dict[str, Any], text: str, figure: Figure) -> dict[str, Any]:
    """Add a picture for readers with no kernel, and text for nbval to compare."""
    return bundle | {"text/plain": text, "image/png": base64.b64encode(png(figure)).decode()}


@contextmanager
def errors_shown(status: Any) -> Iterator[None]:
    """Jupyter hides a callback's exception in its log, so put it in a Label."""
    try:
        yield
    except Exception as error:
        status.value = f"That did not work. {type(error).__name__}: {error}"
        status.layout.display = None
    else:
        status.value, status.layout.display = "", "none"
