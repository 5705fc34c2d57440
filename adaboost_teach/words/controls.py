"""What the player's controls say. The keys are names in code, and never change."""

from .language import _


def control_words() -> dict[str, str]:
    """Return the words of the buttons and steps. The charts' are in scenes/charts.py."""
    return {
        "player": _("AdaBoost player. The arrow keys step through it."),
        "round": _("Round"),
        "step": _("Step"),
        "back": _("Back"),
        "next": _("Next"),
        "play": _("Play"),
        "pause": _("Pause"),
        "full": _("Full screen"),
        "show": _("Chart"),
        "predict": _("Predict first"),
        "weights": _("weights"),
        "stump": _("stump"),
        "error": _("error"),
        "alpha": _("alpha"),
        "reweight": _("reweight"),
        "normalise": _("normalise"),
        "vote": _("vote"),
        "ask": _("Ask a spot"),
        "asking": _("Arrows move the spot. N: next point. Esc: done."),
        "table": _("As a table"),
        "described": _("{title}. {summary}", title="{0}", summary="{1}"),
        "edit": _("Edit by keys"),
        "editing": _(
            "Arrows move the cursor, and with Shift, its point. N: next point. "
            "+ or −: add. L: flip the label. Delete: remove. U: undo. Esc: done."
        ),
        "stepping": _("The arrow keys step through the rounds again."),
        "hint": _("Point at or tap any spot to see its votes."),
    }


def page_words() -> dict[str, str]:
    """Return the words that stand around the player on a saved page."""
    return {
        "title": _("AdaBoost, round by round"),
        "no_scripts": _("This player needs scripts, and a browser from 2023 or later."),
        "trust": _(
            "In JupyterLab, press “Trust HTML” above this page. "
            "Or download the file, and open it in a browser."
        ),
        "keys": _(
            "Keys: arrows or PageUp and PageDown step, with Shift by whole rounds. "
            "Space plays, P asks before it shows, A asks a spot, F fills the screen."
        ),
    }
