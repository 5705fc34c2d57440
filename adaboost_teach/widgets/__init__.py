"""Jupyter's widgets: hosts for the models in interactive/, a slider and an upload button."""
