"""Where pictures are shown: a terminal, a notebook, a Tk window or a video."""
