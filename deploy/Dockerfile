# Three images from one build. From the checkout's root:
#   docker build --file deploy/Dockerfile --target relay --tag waybill-relay .

FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip \
      --projects outbox-relay/server,payroll-app,consumers --also-make package

FROM eclipse-temurin:25-jre AS runtime
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home waybill
USER 10001:10001
WORKDIR /app
ENV SERVER_ADDRESS=0.0.0.0 SERVER_PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=5s --start-period=120s \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/actuator/health"]

FROM runtime AS payroll
COPY --from=build /src/payroll-app/target/lib lib
COPY --from=build /src/payroll-app/target/payroll-app.jar .
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-jar", "payroll-app.jar"]

FROM runtime AS consumers
COPY --from=build /src/consumers/target/lib lib
COPY --from=build /src/consumers/target/payroll-consumers.jar .
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-jar", "payroll-consumers.jar"]

FROM runtime AS relay
COPY --from=build /src/outbox-relay/server/target/lib lib
COPY --from=build /src/outbox-relay/server/target/waybill-relay-server.jar .
COPY --from=build /src/outbox-relay/server/jvm.options .
ENTRYPOINT ["java", "@jvm.options", "-jar", "waybill-relay-server.jar"]
CMD ["relay"]
