"""What the site's own buttons and notices say."""

from adaboost_teach.words import language
from adaboost_teach.words.language import _


def frame_words() -> dict[str, str]:
    """The words around each lesson, in page.html."""
    is_english = language.code == "en"
    translated = "" if is_english else _("This edition is model-translated from the English.")
    return {
        "course": _("AdaBoost, round by round"),
        "menu": _("Lessons"),
        "search": _("Search"),
        "theme": _("Light or dark"),
        "skip": _("Skip to the lesson"),
        "at_home": _("Run it at home"),
        "licences": _("Licences"),
        "translated": translated,
        "no_scripts": _("The pictures and exercises need JavaScript, which is off."),
        "too_old": _(
            "The pictures and exercises did not start in this browser. "
            "They need Chrome 112, Firefox 113 or Safari 16.4, or a later one."
        ),
    }


def script_words() -> dict[str, str]:
    """The words that the site's scripts show."""
    return {
        "nothingFound": _("Nothing was found."),
        "notLoaded": _("This did not load. Check the connection, and try again."),
        "cell": _("Code in “{section}”", section="{section}"),
        "done": _("The code has run."),
        "edit": _("Edit and run"),
        "run": _("Run"),
        "stop": _("Stop"),
        "restore": _("Restore the original"),
        "sure": _("Replace your code in this cell with the original?"),
        "editor": _("Python code. Shift and Enter runs it."),
        "leaveEditor": _("Tab indents. To leave the editor, press Esc and then Tab."),
        "copyLink": _("Copy link"),
        "link": _("Link to this drawing"),
        "linkCopied": _("Copied. The link opens this playground with these points."),
        "copyByHand": _("Copy the link from this box."),
        "linkLacksCode": _("It does not hold your changes to the code."),
        "linkIsLocal": _(
            "It leads to a folder. To hand it out, copy it from the published site."
        ),
        "fromLink": _(
            "This drawing came from a link. Your changes to it go into this page's address, "
            "and your own drawing is kept."
        ),
        "ownDrawing": _("Back to my drawing"),
        "linkDamaged": _(
            "This link's drawing is damaged or cut off. Ask for the whole link again. "
            "Your own work is as it was."
        ),
        "linkIsOld": _(
            "This link is to a playground that this page no longer has. Ask for a new link."
        ),
        "copy": _("Copy"),
        "copied": _("Copied"),
        "downloading": _("Loading Python…"),
        "starting": _("Starting Python…"),
        "running": _("Running…"),
        "stopped": _("Stopped. If it never ends, look for a loop here or in a cell above."),
        "stoppedEarly": _("Stopped."),
        "kept": _("Your work is kept. Start, to go on with it."),
        "yours": _("Your code is kept. Run it to see its result."),
        "failed": _("Python could not run in this browser. Try a newer one, or try again."),
        "notKept": _("This browser cannot keep your work. Copy it before you leave."),
        "playground": _("Start the playground"),
        "drill": _("Start the drill"),
    }
