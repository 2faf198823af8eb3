"""The database: transactions, notifications, prepared queries and bulk rows."""
