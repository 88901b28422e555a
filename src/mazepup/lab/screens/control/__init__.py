"""The pole and the car, with what is inside the agent on show as it learns."""
