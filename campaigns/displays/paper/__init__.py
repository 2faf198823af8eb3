"""Cards and sheets laid out for paper."""
