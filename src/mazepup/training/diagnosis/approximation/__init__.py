"""What goes wrong when states share weights. Each finding rests on a measurement, which it states."""
