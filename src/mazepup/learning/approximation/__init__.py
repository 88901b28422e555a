"""Learning with weights in place of a table: features, and what every such method has."""
