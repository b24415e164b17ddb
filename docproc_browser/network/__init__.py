"""A document's dependencies: policy, cookies, cache, replay and HTTP."""
