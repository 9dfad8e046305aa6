"""The web server for phones."""
