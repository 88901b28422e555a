"""`predict`: learning what a given policy is worth, beside the exact answer."""
