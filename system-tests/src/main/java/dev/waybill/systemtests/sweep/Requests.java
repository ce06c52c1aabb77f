package dev.waybill.systemtests.sweep;

import java.io.IOException;
import java.time.YearMonth;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The pages and endpoints. The steps of a pay run are left out, as the demo has timed them. */
record Requests(JsonNode addresses, Subject subject, Timings timings) {
  private static final String RELAY =
      """
      / /samples /verify /verify?run=1&id={event} /trace /trace?id={event} /trace?key={employee}
      /parked /replay /doctor /actions
      /actuator/health /actuator/health/liveness /actuator/health/readiness /actuator/prometheus
      """;

  private static final String PAYROLL =
      """
      / /runs/{month} /runs/{month}/changes /runs/{month}/payslip?employeeId={employee}
      /payslips /payslips?q={employee} /payslips?q=ada+wong /payslips?q=nobody
      /employees /employees?q={employee} /employees?q=ada+wong /employees?q=nobody
      /employee?employeeId={employee} /roster /inputs /inputs?id={employee} /inputs?id={event}
      /reconciliation /reconciliation?rejected=true /reports /audit /actuator/health
      """;

  private static final String CONSUMERS =
      """
      / /tax /tax/{month} /tax/{month}?after={employee} /tax/employee?id={employee}
      /finance /finance/{month} /notification /notification?status=REJECTED
      /attendance /attendance/{month} /analytics /analytics/{month} /actuator/health
      """;

  void time() throws IOException, InterruptedException {
    Site relay = visit("relay", "operator", RELAY);
    timings.repeatedly(
        "relay POST /replay",
        () -> relay.submit("/replay", subject.fill("dryRun=true&id={event}")));

    Site payroll = visit("payroll", "preparer", PAYROLL);
    visitApi("payroll", payroll);
    String roster = subject.fill("employee_id,name,annual_salary\n{employee},Ada,30000\n");
    timings.repeatedly(
        "payroll POST /api/roster",
        () -> payroll.post("/api/roster?preview=true", "text/csv", roster));
    timings.repeatedly(
        "payroll POST /api/inputs/expenses",
        () -> payroll.post("/api/inputs/expenses", "application/json", newClaim()));

    Site consumers = visit("consumers", "preparer", CONSUMERS);
    visitApi("consumers", consumers);
    String retry = "/api/notification/months/{month}/retry";
    timings.repeatedly(
        "consumers POST " + retry, () -> consumers.post(subject.fill(retry), "text/plain", ""));
  }

  private Site visit(String service, String user, String paths) {
    Site site =
        new Site(
            addresses.required(service + "Url").asString(),
            user,
            addresses.required("passwords").required(user).asString());
    timings.once(service + " signing in", site::signIn);
    Subject.words(paths).forEach(path -> time(service, site, path));
    return site;
  }

  /** Every GET that the service's OpenAPI document has, so that a new one is not left out. */
  private void visitApi(String service, Site site) throws IOException, InterruptedException {
    time(service, site, "/api/openapi.json");
    JsonNode paths = JsonMapper.shared().readTree(site.get("/api/openapi.json")).required("paths");
    for (var path : paths.properties()) {
      if (path.getValue().has("get")) {
        boolean aboutOne =
            path.getValue().required("get").findValuesAsString("name").contains("employeeId");
        time(service, site, path.getKey() + (aboutOne ? "?employeeId={employee}" : ""));
      }
    }
  }

  private void time(String service, Site site, String path) {
    timings.repeatedly(service + " " + path, () -> site.fetch(subject.fill(path)));
  }

  private String newClaim() {
    return """
    {"employeeId": "%s", "claimId": "%s", "version": 1, "status": "APPROVED", "date": "%s", "amount": 1}
    """
        .formatted(
            subject.employee(),
            UUID.randomUUID(),
            YearMonth.parse(subject.month()).plusMonths(1).atDay(1));
  }
}
