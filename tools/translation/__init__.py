"""Keeps each translation in step with the English. docs/languages.md describes it."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
NOTEBOOKS = ROOT / "notebooks"
