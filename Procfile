worker: NUMBA_CPU_NAME=generic SPIDER_WORKERS=${SPIDER_WORKERS:-1} python -m bot run --require-token
web: NUMBA_CPU_NAME=generic SPIDER_WORKERS=${SPIDER_WORKERS:-1} python -m bot run --require-token --if-public
