FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN python -m venv /opt/nethits && /opt/nethits/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/nethits /opt/nethits
RUN useradd --system nethits && install -d -o nethits /data
USER nethits
ENV PATH=/opt/nethits/bin:$PATH DATABASE_PATH=/data/nethits.db
WORKDIR /data
VOLUME /data
ENTRYPOINT ["nethits"]
CMD ["run"]
