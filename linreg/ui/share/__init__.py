"""Taking an experiment away: links and downloads."""
