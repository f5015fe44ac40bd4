"""The lab. docs/teaching.md is its manual. An exercise's check needs only the names below."""

from .expecting import Wrong, call, expect, expect_labels

__all__ = ["Wrong", "call", "expect", "expect_labels"]
