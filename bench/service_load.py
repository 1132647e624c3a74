"""Load on the service, on loopback, with a `kill -9` in the middle. It must lose no job.

    .venv/bin/python bench/service_load.py [--clients 50] [--jobs 1000]

Each client sends its jobs without waiting, and then reads them; one job in twenty is a write, on
the scripted model. A request that the kill breaks is sent again under its idempotency key.
"""

import argparse
import json
import re
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
import psutil

from quantum_studio.receipts.receipt import body_digest

ANSWER = (Path(__file__).parents[1] / "conformance/answers/bell.txt").read_text("utf-8")
PROGRAM = "```qasm\nqubit[2] q;\nbit[2] c;\nh q[0];\ncx q[0], q[1];\nc = measure q;\n```"
TASK = {
    "format": "wai.quantum.exercise/1",
    "task": "A Bell pair.",
    "intent": {"00": 0.5, "11": 0.5},
}
PATIENCE_SECONDS = 600


class Server:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        (folder / "script.json").write_text(json.dumps([PROGRAM]))
        self.start()

    def start(self) -> None:
        command = [sys.executable, "-m", "quantum_studio.hosts.cli", "serve", "--port", "0"]
        command += ["--data", str(self.folder), "--script", str(self.folder / "script.json")]
        log = self.folder / "log.txt"
        with log.open("w") as output:
            self.process = subprocess.Popen(command, stderr=output)
        while not (found := re.search(r"Serving on (\S+)/v1\n", log.read_text())):
            if self.process.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.02)
        self.url = found[1]

    def cpu_seconds(self) -> tuple[float, float]:
        """Of the service itself, and of its workers."""
        root = psutil.Process(self.process.pid)
        workers = sum(sum(each.cpu_times()[:2]) for each in root.children())
        return sum(root.cpu_times()[:2]), workers


class Client:
    def __init__(self, server: Server, name: str) -> None:
        self._server = server
        headers = {"authorization": f"Bearer {name}"}
        self._http = httpx2.Client(headers=headers, timeout=120, trust_env=False)

    def _ask(self, method: str, path: str, **options: Any) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(httpx2.TransportError):
                response = self._http.request(method, self._server.url + path, **options)
                if response.status_code != 429:
                    return response.json()
            time.sleep(0.2)
        raise TimeoutError(path)

    def send(self, number: int, *, write: bool = False) -> str:
        # No two programs are the same, so that no cache helps.
        text = ANSWER.replace("h q[0];", f"h q[0];\nrz({number}) q[0];")
        path, body = ("/v1/write", {"task": TASK}) if write else ("/v1/answers", {"text": text})
        return str(
            self._ask("POST", path, json=body, headers={"idempotency-key": str(number)})["id"]
        )

    def outcome(self, job_id: str) -> str:
        while True:
            job = self._ask("GET", f"/v1/jobs/{job_id}?wait=60")
            status = str(job.get("status", "lost"))
            if status == "done":
                signed = job["result"]["receipt"]["digest"]
                return status if body_digest(job["request"], job["result"]) == signed else "damaged"
            if status not in ("queued", "running"):
                return status


def latency(server: Server) -> None:
    client = Client(server, "alone")
    times: list[float] = []
    for number in range(-120, 0):
        if number == -100:
            before, times = server.cpu_seconds(), []
        start = time.perf_counter()
        client.outcome(client.send(number))
        times.append(time.perf_counter() - start)
    own, workers = (10 * (b - a) for a, b in zip(before, server.cpu_seconds(), strict=True))
    print(f"one small answer, sent and read back: median {1000 * median(times):.0f} ms")
    print(f"  CPU for each: {own:.1f} ms in the service, {workers:.1f} ms in a worker")


def load(server: Server, clients: int, jobs: int) -> Counter[str]:
    accepted = threading.Semaphore(0)
    senders = [Client(server, f"client {index}") for index in range(clients)]

    def work(index: int) -> list[str]:
        ids = []
        for turn, number in enumerate(range(index, jobs, clients)):
            ids.append(senders[index].send(number, write=(index + turn) % 20 == 0))
            accepted.release()
        return list(map(senders[index].outcome, ids))

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        results = threads.map(work, range(clients))
        for _ in range(jobs // 2):
            accepted.acquire(timeout=PATIENCE_SECONDS)
        server.process.kill()
        server.process.wait()
        at_kill = stored(server)
        server.start()
        outcomes = Counter(outcome for each in results for outcome in each)
    print(f"{jobs:,} jobs from {clients} clients: {time.perf_counter() - start:.1f} s")
    print(f"  at the kill: {dict(at_kill)}\n  at the end: {dict(outcomes)}")
    return outcomes


def stored(server: Server) -> Counter[str]:
    """The load's jobs by status, from a copy, so that the service itself has to recover."""
    with TemporaryDirectory() as copy:
        for file in server.folder.glob("jobs.sqlite*"):
            (Path(copy) / file.name).write_bytes(file.read_bytes())
        with closing(sqlite3.connect(Path(copy) / "jobs.sqlite")) as store:
            rows = store.execute("SELECT status FROM jobs WHERE idempotency_key NOT LIKE '-%'")
            return Counter(status for (status,) in rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--jobs", type=int, default=1000)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            latency(server)
            outcomes = load(server, arguments.clients, arguments.jobs)
        finally:
            server.process.terminate()
            server.process.wait()
        twice = stored(server).total() - arguments.jobs
    lost = arguments.jobs - outcomes["done"]
    print(f"  lost: {lost}; stored twice: {twice}")
    return int(bool(lost or twice))


if __name__ == "__main__":
    sys.exit(main())
