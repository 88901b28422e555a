"""The screen at `#rover`."""
