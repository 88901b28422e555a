"""Who is on the course."""
