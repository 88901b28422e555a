"""A student's own rule, method and policy."""
