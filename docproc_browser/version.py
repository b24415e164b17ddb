"""The versions that records carry."""

VERSION = "0.1.0"
SCHEMA_VERSION = 1
