"""The screens of a crowd, where everybody before one camera plays at once."""
