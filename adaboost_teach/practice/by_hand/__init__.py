"""Check a round that was worked with pencil and paper."""
