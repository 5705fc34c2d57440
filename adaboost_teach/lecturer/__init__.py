"""For a lecturer: homework, decks, handouts, and running notebooks.

Only the commands and tools/ import this folder.
"""
