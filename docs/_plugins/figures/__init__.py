"""What is drawn: plots, sliders and the explorer."""
