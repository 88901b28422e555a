"""Methods for one choice with one reward (chapter 2)."""
