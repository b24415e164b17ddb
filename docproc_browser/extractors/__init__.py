"""Extractors: functions of `(document, settings, **parameters)` that fill a record in place."""
