"""Readers for a learner's own files."""
