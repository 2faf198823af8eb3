# Untested: this image has never been built. See docs/hosting.md.
FROM python:3.11-slim AS build
RUN python -m venv /opt/kiwf
COPY requirements/run.txt /tmp/run.txt
RUN /opt/kiwf/bin/pip install --no-cache-dir -r /tmp/run.txt
COPY . /src
RUN /opt/kiwf/bin/pip install --no-cache-dir --no-deps /src

FROM python:3.11-slim
COPY --from=build /opt/kiwf /opt/kiwf
RUN useradd --system --create-home --home-dir /var/lib/kiwf kiwf
USER kiwf
WORKDIR /var/lib/kiwf
VOLUME /var/lib/kiwf
ENV PATH=/opt/kiwf/bin:$PATH KIWF_DATA=/var/lib/kiwf
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["kiwf", "serve", "--host", "0.0.0.0"]
