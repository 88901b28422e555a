"""The small worlds of the textbooks."""
