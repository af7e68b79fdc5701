"""A learner's copies of the chapters: recognising them, and carrying their work into today's chapters."""
