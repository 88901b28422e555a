"""Coursework in the lab. It runs the kit that a student was given, and holds no assignment of its own."""
