"""Setting and marking coursework."""
