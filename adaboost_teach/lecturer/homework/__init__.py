"""Homework, from the lecturer's question to the gradebook."""
