"""The workbench: a widget that opens a file and makes a report from it."""
