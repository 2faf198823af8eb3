"""The database: transactions, notifications, outages, stamps, prepared queries and bulk rows."""
