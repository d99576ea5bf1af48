FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore \
    PYTHONUNBUFFERED=1 HOST=0.0.0.0

# The dependencies come first, so that a change to the code rebuilds one small layer.
COPY requirements.txt /src/
RUN pip install -r /src/requirements.txt
COPY . /src/
RUN pip install --no-deps /src && rm -r /src && useradd --uid 10001 --create-home yesnope
# A new volume that is mounted here takes this owner and mode.
RUN install -d -o yesnope -m 700 /backups

USER yesnope
# A folder that any user may enter, for `run --user` with a backup on the host.
WORKDIR /
EXPOSE 8080
CMD ["yesnope", "bot"]
