"""The host in the page's workers. `web/engine/` is the other end."""
