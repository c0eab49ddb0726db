"""Many games over opponents and maps: in parallel, resumable, and summed up."""
