"""Stand in for a front end: send a model the messages that its script would."""

from dataclasses import asdict


def send(model, action, **fields):
    """Through Jupyter's host, which shows an error and does not raise it."""
    front = model._fronts[-1]
    front._handle_custom_msg({"action": action, **fields}, [])
    assert not model.status.value


def fill_in(drill, action="check", **fields):
    """Change these boxes of a drill, and leave the others as they are."""
    place = drill.published["sheet"]["work"]["place"]
    send(drill, action, place=place, form=asdict(drill.form) | fields)
