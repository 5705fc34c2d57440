"""AdaBoost and its record. Start with boosting.py."""
