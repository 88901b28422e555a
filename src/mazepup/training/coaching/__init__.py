"""A person in the loop: showing, steering, advising, praising and scolding."""
