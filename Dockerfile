FROM python:3.12-slim

# The kernel is compiled for any processor, so that the image starts warm wherever it runs.
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 SPIDER_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/var/cache/spider NUMBA_CPU_NAME=generic
WORKDIR /app
COPY requirements.txt ./
RUN pip install -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY engine engine
COPY renderers renderers
COPY bot bot
RUN pip install --no-deps . \
    && useradd --system --uid 999 spider && install -d -m 700 -o spider /data /var/cache/spider

USER 999
WORKDIR /data
RUN python -c "import engine.search.precompile"
VOLUME /data
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:9464/readyz', timeout=4)"]
CMD ["spider-bot", "run", "--require-token"]
