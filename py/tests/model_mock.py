"""A model's server on loopback that gives set responses, a few bytes at a time."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


def events(*data):
    return "".join(f"data: {json.dumps(each, ensure_ascii=False)}\n\n" for each in data).encode()


def delta(finish=None, **fields):
    return {"model": "mock", "choices": [{"delta": fields, "finish_reason": finish}]}


def chat(text, finish="stop"):
    pieces = [delta(content=text[at : at + 5]) for at in range(0, len(text), 5)]
    return (
        events(delta(content=None), *pieces, delta(finish), {"choices": []}) + b"data: [DONE]\n\n"
    )


@contextmanager
def serving(respond):
    """`respond(body)` gives a stream's bytes, or (status, headers, bytes)."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            requests.append({"path": self.path, "headers": self.headers, "body": body})
            response = respond(body)
            if isinstance(response, bytes):
                response = (200, {"content-type": "text/event-stream"}, response)
            status, headers, data = response
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            step = max(37, len(data) // 50)
            for at in range(0, len(data), step):
                self.wfile.write(data[at : at + step])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # A client may hang up early.
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()


def in_turn(*responses):
    left = iter(responses)
    return lambda _: next(left)
