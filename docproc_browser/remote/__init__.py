"""The client of rendering services, and the messages that both ends use."""
