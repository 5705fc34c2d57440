"""Thin ipywidgets shells. What they show and decide lives in scenes/ and practice/."""
