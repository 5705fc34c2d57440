"""A notebook as one file that needs no network: a deck of slides, or a handout."""
