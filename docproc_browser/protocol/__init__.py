"""What the supervisor and a renderer share."""
