"""A pupil's work: whose it is, where it is kept, and how it travels."""
