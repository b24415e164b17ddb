"""A live OpenSearch index as a source and a destination."""
