"""Encrypted connections that carry messages."""
