"""Check a student's own AdaBoost, whole or one function at a time."""
