"""Pictures between machines."""
