"""Many short runs in one compiled call, with curves added up as they go."""
