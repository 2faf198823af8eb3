"""Read-only ways to show a campaign: the TV, printouts, and charts of odds and luck."""
