"""Long runs over many openers, which outlast a crash and can spread over a cluster."""
