"""The player, the playground and the drill. Each has one model, which needs NumPy alone.

The scripts beside the models are their front ends; the player's own is in paint/.
Jupyter (widgets/) and the website are hosts: they carry messages between the two.
"""
