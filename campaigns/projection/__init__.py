"""All that a viewer gets, on pages, streams and the API alike.

Each function takes a `Sight` and copies what that viewer may know, field by field, into frozen
values. No model and no game state goes further than this package.
"""
