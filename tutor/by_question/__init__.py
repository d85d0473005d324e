"""Marking paper one problem at a time, across the class. What it stores are ordinary decisions."""
