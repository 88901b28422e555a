"""What students have handed in, and whose each piece is."""
