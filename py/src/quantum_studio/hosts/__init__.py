"""Entry points: the page, the command line, HTTP and MCP. All I/O is here."""
