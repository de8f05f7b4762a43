"""The examples: running them for the build, and their Run buttons for the reader."""
