"""Messages and their bytes, with no socket in sight."""
