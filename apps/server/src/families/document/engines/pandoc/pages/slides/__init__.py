"""Reads a PowerPoint presentation as a web page, which the page reader then turns into a tree for Pandoc."""
