# From the project's root:
#   docker build -f deploy/Dockerfile -t duewheel .
#   docker run -p 7420:7420 -v duewheel:/data -e DUEWHEEL_TOKEN duewheel
FROM maven:3.9-eclipse-temurin-17 AS build
COPY . /source
WORKDIR /source
RUN mvn --batch-mode -Dquick -Dmaven.test.skip -Parchive -pl duewheel-server -am package \
 && mkdir /opt/duewheel \
 && tar -xzf duewheel-server/target/duewheel-*.tar.gz --strip-components=1 -C /opt/duewheel

FROM eclipse-temurin:17-jre
RUN useradd --system --uid 7420 duewheel && install -d -o duewheel /data
COPY --from=build /opt/duewheel /opt/duewheel
USER 7420
WORKDIR /data
VOLUME /data
# Beyond loopback the server starts only with a token.
ENV DUEWHEEL_HOST=0.0.0.0
EXPOSE 7420
ENTRYPOINT ["/opt/duewheel/bin/duewheel"]
CMD ["serve"]
