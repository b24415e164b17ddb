"""Settings, and the ways to give them: Python, flags and an XML file."""
