"""What surrounds every screen, and Python's end of the line to the browser."""
