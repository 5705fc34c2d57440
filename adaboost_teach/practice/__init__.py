"""Exercises: checking a student's work, and making fresh problems."""
