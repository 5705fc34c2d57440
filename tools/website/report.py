"""The end of a build: what was published, what was left out, and what to look at."""

import posixpath
import textwrap
from collections.abc import Iterable, Iterator

from .course import Course
from .public import cells_left_out, files_named


def report(course: Course, files: set[str], dead: dict[str, set[str]]) -> str:
    """`files` went with the notebooks. `dead` has each page's links that lead nowhere."""
    lessons = [course.lessons[name] for name in sorted(course.lessons)]
    parts = {
        f"Published, starting from {course.start}": [
            _in_a_line("Notebooks", course.lessons),
            _in_a_line("Decks and sheets", (each.handout for each in lessons if each.handout)),
            _in_a_line("Files", files),
        ],
        "Left out": [*_left_out(course, files)],
        "Dead links, which now show as plain text": [
            _in_a_line(each.source, dead[each.page]) for each in lessons if dead[each.page]
        ],
    }
    faults = [
        f"{each.source}: {fault}"
        for each in lessons
        for fault in [*each.faults, *_lacking(course, each.source, files)]
    ]
    if faults:
        parts["To mend"] = faults
    return "\n".join(_part(heading, lines) for heading, lines in parts.items())


def _left_out(course: Course, files: set[str]) -> Iterator[str]:
    private = course.private_files()
    for name in sorted(course.at_home):
        yield f"{name}: it sets or marks work"
    for file, reason in sorted(private.items()):
        yield f"{file}: {reason}"
    for name in sorted(course.lessons):
        if cells := cells_left_out(course.notebook(name)):
            yield f"{name}, hidden cells and notes: {', '.join(map(str, cells))}"
    named = {*course.lessons, *files, *course.at_home, *private}
    if others := {_whole_folder(name, named) for name in course.own - named}:
        yield _in_a_line("No page leads to", others)
    yield "handouts/ is never copied, and nor is a name that begins with a dot"


def _lacking(course: Course, name: str, files: set[str]) -> Iterator[str]:
    """Files that its code seems to read, and that nothing has published."""
    named = {posixpath.basename(file) for file in files_named(course.public[name])}
    named -= {posixpath.basename(file) for file in [*files, *course.notebooks]}
    for file in sorted(course.own):
        if posixpath.basename(file) in named:
            yield f"its download may need {file}. If students may have that, link to it"


def _whole_folder(name: str, named: set[str]) -> str:
    """The outermost folder of this file in which nothing was named; or else the file."""
    folders = [name[: k + 1] for k, sign in enumerate(name) if sign == "/"]
    for folder in folders:
        if not any(other.startswith(folder) for other in named):
            return folder
    return name


def _in_a_line(kind: str, names: Iterable[str]) -> str:
    return f"{kind}: {', '.join(sorted(names)) or 'none'}"


def _part(heading: str, lines: list[str]) -> str:
    wrapper = textwrap.TextWrapper(
        width=96,
        initial_indent="  ",
        subsequent_indent="    ",
        break_on_hyphens=False,
        break_long_words=False,
    )
    return "\n".join([f"\n{heading}:", *map(wrapper.fill, lines or ["none"])])
