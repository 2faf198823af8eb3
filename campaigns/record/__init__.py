"""The record of past evenings: what happened in each, told from the log by rule."""
