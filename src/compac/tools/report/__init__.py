"""The results as a static site, with no script and nothing fetched."""
