FROM python:3.13-slim

COPY . /tmp/source
RUN pip install --no-cache-dir '/tmp/source[words]' \
    && rm -r /tmp/source \
    && useradd --system --uid 707 --home-dir /data red7 \
    && install -d -o red7 -m 700 /data

USER red7
WORKDIR /data
VOLUME /data
ENV RED7_DATA_DIR=/data RED7_HOST=0.0.0.0
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD \
    ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/healthz', trust_env=False).raise_for_status()"]
ENTRYPOINT ["red7"]
CMD ["serve"]
