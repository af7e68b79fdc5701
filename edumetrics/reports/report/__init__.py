"""The report. These modules compute its numbers, and templates/report holds its markup and fixed text."""
