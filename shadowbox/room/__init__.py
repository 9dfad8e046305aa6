"""Players, and who plays whom. Like the rules, it has no clock, socket, thread or library."""
