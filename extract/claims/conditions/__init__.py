"""What a score was measured on: its data set, metric, split and domain."""
