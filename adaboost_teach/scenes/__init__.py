"""What each step looks like, as plain data that needs NumPy alone.

This is how a trace becomes a picture:

1. `Replay(trace).scene(m)` makes round m's scene, which has a frame for each step.
2. A frame (frames.py) is a heading, a sentence and a formula from story/, and a few panels.
3. A panel (marks.py) is a list of marks: points, boxes, lines and text, placed from 0 to 1.
4. paint/ draws the marks, with matplotlib or in a browser. It does no AdaBoost arithmetic.

Open replay.py first. The files named "view" make the main picture for each kind of data, and
those named "panel" make what stands beside it. Each panel has a summary in words, and each
frame a table (point_table.py). To add a chart, open charts.py.
"""
