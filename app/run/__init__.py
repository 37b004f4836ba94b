"""Running many papers: workers that can be killed, a cluster, the cache of results, progress."""
