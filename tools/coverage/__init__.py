"""Measures how often each 95% confidence interval contains the true value."""
