FROM python:3.13-slim AS build
RUN python -m venv /opt/tricklog
ENV PATH=/opt/tricklog/bin:$PATH
WORKDIR /source
# The packages first, so that a change to the code does not fetch them again.
COPY requirements.lock .
RUN pip install --no-cache-dir --no-deps --require-hashes -r requirements.lock
COPY . .
RUN pip install --no-cache-dir --no-deps --no-build-isolation .
# Games of your own, as pip would be given them. See docs/operating.md.
ARG GAMES=""
RUN [ -z "$GAMES" ] || pip install --no-cache-dir $GAMES

# There is no Redis in the image: set REDIS_URL.
FROM python:3.13-slim
RUN useradd --uid 10001 --create-home tricklog
COPY --from=build /opt/tricklog /opt/tricklog
ENV PATH=/opt/tricklog/bin:$PATH
USER 10001
WORKDIR /home/tricklog
EXPOSE 8000
ENTRYPOINT ["tricklog"]
CMD ["serve", "--host", "0.0.0.0"]
