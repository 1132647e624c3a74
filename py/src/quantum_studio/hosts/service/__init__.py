"""The job service: run, write, verify and reward, over HTTP and MCP. See docs/service.md."""
