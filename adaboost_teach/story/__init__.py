"""A round's values, and the words that tell it. Pictures and exercises both read these."""
