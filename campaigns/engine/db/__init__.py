"""The database: transactions, notifications, outages, prepared queries and bulk rows."""
