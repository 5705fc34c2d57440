"""Builds the course as a static website, from the notebooks. docs/website.md describes it."""
