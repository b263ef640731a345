"""What /metrics reports, beside the process's own CPU and memory. No label comes from a player."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("spider_requests", "Commands and taps", ["platform", "command"])
REQUEST_SECONDS = Histogram("spider_request_seconds", "From receiving a request to saving it")
FAILURES = Counter("spider_failures", "Things that went wrong or were refused", ["kind"])
PLATFORM_UP = Gauge("spider_platform_up", "Whether messages are arriving", ["platform"])
TABLES_OPEN = Gauge("spider_tables_open", "Sockets of the browser table")
STORE_UP = Gauge("spider_store_up", "Whether the store answers")
JOBS_OVERDUE = Gauge("spider_jobs_overdue_seconds", "How late the most overdue job is")
SOLVER_UP = Gauge("spider_solver_up", "Whether the kernel has been loaded")
SEARCHES_WAITING = Gauge("spider_searches_waiting", "Tasks in the workers' queue")
