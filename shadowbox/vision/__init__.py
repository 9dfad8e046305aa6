"""Finds landmarks in pictures, a head's pose in the landmarks, and moves in the poses."""
