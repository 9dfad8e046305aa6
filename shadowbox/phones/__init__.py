"""The web server for phones, and the page that it serves."""
