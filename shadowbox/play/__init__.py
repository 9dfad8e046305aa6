"""Sessions: seats and their controls wired to a match, on one machine or across a link."""
