"""The engine service and its client."""
