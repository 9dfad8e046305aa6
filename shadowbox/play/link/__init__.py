"""The link between two machines. The host and its guests use the same code for it."""
