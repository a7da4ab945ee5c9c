"""The command line, the report and the pytest plugin."""
