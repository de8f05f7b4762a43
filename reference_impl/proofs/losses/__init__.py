"""One file for each loss, named as in `_losses`: its `LOSS` and its named theorem."""
