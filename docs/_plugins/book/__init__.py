"""What makes the pages a book: blocks, numbers, maths, citations and the search."""
