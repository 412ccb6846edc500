"""Writes the structure of a PDF as a Word document."""
