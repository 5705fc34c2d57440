"""How everything is said: whole sentences, number formats and tables.

Words are output only. No code reads a value from them, or branches on them.
"""
