"""A notebook that sets or marks work holds names and answers, so it is never published."""

is_building_a_site = False  # The website's builder sets this in each notebook's kernel.


class SetsOrMarksWork(BaseException):
    """Tells the builder to leave this notebook out. `except Exception` cannot hide it."""


def refuse_while_building_a_site() -> None:
    if is_building_a_site:
        raise SetsOrMarksWork
