"""The record: its JSON form, what kind of document it holds, and its problems."""
