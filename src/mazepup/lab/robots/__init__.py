"""Driving a robot from the lab."""
