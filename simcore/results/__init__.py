"""What every result shares: its table, summary, footer, caveat, chart and display."""
