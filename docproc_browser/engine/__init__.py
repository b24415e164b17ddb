"""Runs pages' scripts in supervised renderer processes."""
