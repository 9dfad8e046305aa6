"""Builds a checkout's .venv on the first run, and restarts the game inside it.

Nothing is installed yet when this package runs, so it uses only the standard library and works on
Python 3.9. `bootstrap.ensure_dependencies` is its entry point.
"""
