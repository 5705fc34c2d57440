"""The homework's templates: their words are translated, and a user's text stays text."""

import re
from string import Formatter

import pytest
from jinja2 import UndefinedError, nodes

from adaboost_teach.lecturer.homework.pages import TEMPLATES, render
from translation.catalogues import package_messages

SOURCES = {
    name: TEMPLATES.loader.get_source(TEMPLATES, name)[0] for name in TEMPLATES.list_templates()
}
TREES = {name: TEMPLATES.parse(source) for name, source in SOURCES.items()}


def messages(tree):
    return [call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", "") == "_"]


def test_each_message_is_extracted_and_gets_its_named_values():
    known = package_messages()
    calls = [call for tree in TREES.values() for call in messages(tree)]
    assert len(calls) > 20
    for call in calls:
        message = call.args[0].value
        assert message in known
        wanted = {name for _, name, _, _ in Formatter().parse(message) if name is not None}
        assert {keyword.key for keyword in call.kwargs} == wanted, message


@pytest.mark.parametrize("name", TREES)
def test_no_word_is_left_unmarked(name):
    html = "".join(data.data for data in TREES[name].find_all(nodes.TemplateData))
    between_tags = re.sub(r'<[^>]*>|[\w-]+="[^"]*"', "", html)
    assert not re.search("[A-Za-z]{2}", between_tags)
    marked = {id(call.args[0]) for call in messages(TREES[name])}
    for constant in TREES[name].find_all(nodes.Const):
        assert id(constant) in marked or not re.search(r"\w \w", str(constant.value))


def test_text_stays_text():
    shown = render("summary.html", summary="<b>$1 \\", to_look_at=["it's"], chart="")
    assert shown == "<p>&lt;b&gt;<span>$</span>1 <span>\\</span></p><ul><li>it&#x27;s</li></ul>"


def test_a_missing_value_is_an_error():
    with pytest.raises(UndefinedError, match="summary"):
        render("summary.html", to_look_at=[], chart="")
