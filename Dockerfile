FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 SPIDER_DATA_DIR=/data
WORKDIR /app
COPY requirements.txt ./
RUN pip install -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY engine engine
COPY renderers renderers
COPY bot bot
RUN pip install --no-deps . && useradd --system spider && install -d -o spider /data

USER spider
WORKDIR /data
VOLUME /data
CMD ["spider-bot", "run", "--require-token"]
