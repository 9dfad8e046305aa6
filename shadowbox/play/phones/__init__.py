"""What the phones in a room may do. Their web server and page are in `shadowbox.phones`."""
