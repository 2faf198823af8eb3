"""The database: transactions, notifications, outages, stamps and bulk rows."""
