"""What each step looks like, as plain typed data for the two painters. NumPy alone."""
