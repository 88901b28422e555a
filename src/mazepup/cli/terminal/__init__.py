"""What commands show in a terminal, and hear from its keyboard."""
