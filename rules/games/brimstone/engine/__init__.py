"""The rules that several moves share."""
