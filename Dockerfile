FROM python:3.13-slim
RUN --mount=type=bind,target=/source pip install --no-cache-dir '/source[postgres,words]' \
    && useradd --create-home boxnight \
    && install --directory --owner boxnight /data
USER boxnight
# The games, a family's own things and the sentence model all stay in the volume.
ENV XDG_DATA_HOME=/data HF_HOME=/data/models BOXNIGHT_PORT=8420
VOLUME /data
EXPOSE 8420
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f\"http://127.0.0.1:{os.environ['BOXNIGHT_PORT']}/healthz\")"]
ENTRYPOINT ["boxnight"]
CMD ["serve"]
