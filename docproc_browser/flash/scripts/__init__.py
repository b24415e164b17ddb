"""Follows ActionScript far enough to see the text and addresses that it computes. docs/flash.md has the outline."""
