"""What a check tells the student."""

from dataclasses import dataclass
from typing import Literal

from ..text import as_html

# A value "follows" when it is worked correctly from an earlier value that was wrong.
# It is "rough" when work kept to two digits would give it.
Verdict = Literal["right", "follows", "rough", "wrong", "blank"]
MARKS = {"right": "✓", "follows": "→", "rough": "≈", "wrong": "✗", "blank": "…"}
COLOURS = {"right": "#2e9d57", "follows": "#b8860b", "wrong": "#e0483e", "blank": "#888"}
COLOURS["rough"] = COLOURS["follows"]


@dataclass(frozen=True)
class Finding:
    about: str
    verdict: Verdict
    message: str
    slip: str = ""  # the likely cause, as a key of slips.HINTS
    detail: str = ""  # numbers or code, shown as typed

    def html(self) -> str:
        detail = (
            f'<pre style="margin:0.4em 0;white-space:pre-wrap">{as_html(self.detail)}</pre>'
        )
        return (
            f'<div style="border-left:4px solid {COLOURS[self.verdict]};margin:0.3em 0;'
            f'padding-left:0.6em"><b>{MARKS[self.verdict]} {as_html(self.about)}:</b> '
            f"{as_html(self.message)}{detail if self.detail else ''}</div>"
        )


@dataclass(frozen=True, repr=False)
class Feedback:
    """`ok` is true when something was checked and all of it is right."""

    heading: str
    findings: tuple[Finding, ...] = ()

    @property
    def ok(self) -> bool:
        return {finding.verdict for finding in self.findings} == {"right"}

    @property
    def slips(self) -> list[str]:
        return [finding.slip for finding in self.findings if finding.slip]

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        lines = [self.heading]
        for f in self.findings:
            lines.append(f"{MARKS[f.verdict]} {f.about}: {f.message}")
            lines += [f"    {line}" for line in f.detail.splitlines()]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        findings = "".join(finding.html() for finding in self.findings)
        heading = f"<b>{as_html(self.heading)}</b>"
        return f'<div style="max-width:48em;line-height:1.5">{heading}{findings}</div>'
