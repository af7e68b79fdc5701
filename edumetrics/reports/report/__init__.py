"""The report. These modules compute its numbers, and templates/report lays them out."""
