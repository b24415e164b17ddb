"""Requests, responses and their bodies."""
