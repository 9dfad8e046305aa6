"""One adapter for each release that a peer may be. The rest of `play` speaks only today's."""
