"""Takes the letters that a PDF no longer shows out of its fonts."""
