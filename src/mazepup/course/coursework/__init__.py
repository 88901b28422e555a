"""Setting and marking BoxPushing coursework."""
