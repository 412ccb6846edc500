"""Finds the tables of a page."""
