"""What every screen that trains an agent shares."""
