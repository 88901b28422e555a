"""The figures of Sutton and Barto: a gallery, and each figure with its sliders."""
