"""The treasure hunts."""
