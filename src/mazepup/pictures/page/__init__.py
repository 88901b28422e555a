"""What every picture is made of, and the plainest ones: words, tables and formulas."""
