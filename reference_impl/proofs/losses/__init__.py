"""One file for each loss, named as in the package: its `LOSS` and its named theorem."""
