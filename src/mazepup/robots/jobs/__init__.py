"""What a robot is asked to do: moves, checks, and runs on the floor or in a pen."""
