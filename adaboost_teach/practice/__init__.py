"""Exercises: checking a student's work, and making fresh problems."""

from . import slips as slips  # so that ab.practice.slips.HINTS is found
