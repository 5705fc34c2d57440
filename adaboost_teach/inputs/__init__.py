"""Check what a user passes, and say what is wrong with it and how to mend it."""
