"""What is printed: numbers, tables, and the data and saved runs behind them."""
