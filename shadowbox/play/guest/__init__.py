"""A machine that finds, joins and plays in another's room."""
