"""Native transport to models: a server's stream, or a script of replies."""
