"""Hold a reader's function to the minimizers of a loss."""
