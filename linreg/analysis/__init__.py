"""What can be said about a problem or a run: verdicts, landscapes, sweeps and summaries."""
