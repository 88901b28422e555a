"""Methods that learn from remembered steps too (chapter 8)."""
