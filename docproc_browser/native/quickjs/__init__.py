"""The binding to QuickJS."""
