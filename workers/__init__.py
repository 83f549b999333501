"""Background work: bot turns, clocks, replays and webhooks."""
