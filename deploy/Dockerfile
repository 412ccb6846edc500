# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM node:22-trixie-slim AS pack
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && mkdir /packed && npm pack --pack-destination /packed

FROM node:22-trixie-slim
ENV FILEWRIGHT_ENGINES_DIR=/engines FILEWRIGHT_DATA_DIR=/data HOST=0.0.0.0
COPY --from=pack /packed /packed
# The speech model is fetched on first use, so the server's user may write to that folder, and to no engine.
RUN npm install --global /packed/*.tgz && filewright setup \
  && install -d -m 700 -o node -g node /data /engines/models \
  && rm -rf /packed /var/lib/apt/lists/* /root/.npm /root/.cache
USER node
VOLUME /data
EXPOSE 5000
ENTRYPOINT ["filewright"]
CMD ["serve"]
