"""Synthesised sound effects."""
