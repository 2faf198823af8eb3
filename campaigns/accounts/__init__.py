"""Accounts and seats: sign-in, guests, invites, one-time links, API tokens and throttles."""
