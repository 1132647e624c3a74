"""What `GET /metrics` shows. No label comes from a request."""

from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3600)

UNFINISHED = Gauge("quantum_studio_jobs_unfinished", "Jobs queued or running.", ["kind"])
ENDED = Counter("quantum_studio_jobs_ended", "Jobs that have ended.", ["kind", "status"])
REFUSED = Counter("quantum_studio_requests_refused", "Requests refused.", ["code"])
SECONDS = Histogram(
    "quantum_studio_work_seconds", "Time spent working.", ["kind"], buckets=_BUCKETS
)
