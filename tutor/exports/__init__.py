"""Handing back: feedback sheets, and marks for a spreadsheet, Canvas or Moodle."""
