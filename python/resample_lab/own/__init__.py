"""The caller's own models, metrics and statistics, as the engine calls them."""
