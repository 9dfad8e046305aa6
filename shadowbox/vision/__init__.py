"""Pictures to landmarks to head pose to move."""
