"""What a reader takes away: the PDF, LaTeX, problem sheets and the code."""
