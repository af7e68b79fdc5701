"""The whole method on a learner's own predictions: a report, and a workbench that makes one from a file."""

from edumetrics.reports.report.page import Report
from edumetrics.reports.workbench.widget import Workbench

__all__ = ["Report", "Workbench"]
