"""The benchmark table: its rows, running them, and showing the results."""
