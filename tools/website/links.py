"""Where a page's links lead. Every place is a path from the top of the course, or the site."""

import posixpath
import re
from collections.abc import Container

from adaboost_teach.lecturer.pages.document import LOCAL, linked_file
from adaboost_teach.words.language import codes


def prefix(code: str) -> str:
    """The folder of a language's edition. The English one is at the top."""
    return "" if code == "en" else f"{code}/"


def edition_of(name: str) -> str:
    """The language of a file, by the folder that it is in."""
    return next((code for code in codes() if name.startswith(f"{code}/")), "en")


def way_up(name: str) -> str:
    return "../" * name.count("/")


def place_of(file: str, page: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), file))


def _target(link: re.Match[str], page: str) -> str:
    return place_of(linked_file(link), page)


def links_in(html: str, page: str) -> set[str]:
    """The files that a page links to, or shows as pictures."""
    return set(links_in_order(html, page))


def links_in_order(html: str, page: str) -> list[str]:
    return [_target(link, page) for link in LOCAL.finditer(html)]


def relinked(html: str, page: str, site: Container[str]) -> tuple[str, set[str]]:
    """A link to a notebook leads to its page. A dead link becomes text, and is returned too."""
    dead = set()

    def mended(link: re.Match[str]) -> str:
        target = _target(link, page)
        if target in site:
            return link[0]
        if target.endswith(".ipynb") and target.removesuffix("ipynb") + "html" in site:
            return link["tag"] + link["file"].removesuffix("ipynb") + "html" + link["rest"]
        dead.add(target)
        return re.sub(r'\w+="$', "", link["tag"])

    return LOCAL.sub(mended, html), dead
