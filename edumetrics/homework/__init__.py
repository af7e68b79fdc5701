"""Assignments in which each student's cases and numbers come from their id."""

from edumetrics.homework.record import hand_in
from edumetrics.homework.student import Homework

__all__ = ["Homework", "hand_in"]
