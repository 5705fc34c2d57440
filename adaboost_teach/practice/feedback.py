"""What a check tells the student."""

from dataclasses import dataclass
from typing import Literal

from ..words.language import _, sentences
from ..words.markup import as_html

# A value "follows" when it is worked correctly from an earlier value that was wrong.
# It is "rough" when work kept to two digits would give it.
Verdict = Literal["right", "follows", "rough", "wrong", "blank"]
VERDICT_SIGNS = {"right": "✓", "follows": "→", "rough": "≈", "wrong": "✗", "blank": "…"}


@dataclass(frozen=True)
class Finding:
    """The verdict on one answer."""

    about: str  # the answer's name, such as e₂
    verdict: Verdict
    message: str
    slip: str = ""  # the likely cause, as a key of slips.HINTS
    detail: str = ""  # numbers or code, shown as typed
    unread: bool = False  # it counts as wrong, but a person might make sense of it
    causes: frozenset[str] = frozenset()  # every slip that would explain it, likely or not

    @property
    def is_sound(self) -> bool:
        return self.verdict in ("right", "follows")

    def label(self) -> str:
        return _("{mark} {about}:", mark=VERDICT_SIGNS[self.verdict], about=self.about)

    def html(self) -> str:
        detail = f"<pre>{as_html(self.detail)}</pre>" if self.detail else ""
        said = sentences(f"<b>{as_html(self.label())}</b>", as_html(self.message))
        return f'<div class="ab-finding ab-{self.verdict}">{said}{detail}</div>'


@dataclass(frozen=True, repr=False)
class Feedback:
    """The findings of one check. It displays in a notebook, and prints as text."""

    heading: str
    findings: tuple[Finding, ...] = ()

    @property
    def ok(self) -> bool:
        """True when something was checked and all of it is right."""
        return {finding.verdict for finding in self.findings} == {"right"}

    @property
    def slips(self) -> list[str]:
        """The causes that were found, as keys of `practice.slips.HINTS`."""
        return [finding.slip for finding in self.findings if finding.slip]

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        lines = [self.heading]
        for finding in self.findings:
            lines.append(sentences(finding.label(), finding.message))
            lines += [f"    {line}" for line in finding.detail.splitlines()]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        findings = "".join(finding.html() for finding in self.findings)
        return f"<div><b>{as_html(self.heading)}</b><blockquote>{findings}</blockquote></div>"
