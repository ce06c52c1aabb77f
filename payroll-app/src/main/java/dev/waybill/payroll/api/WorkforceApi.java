package dev.waybill.payroll.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.roster.RosterImport;
import dev.waybill.payroll.roster.RosterOutcome;
import dev.waybill.payroll.workforce.TermsTable;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.Terms;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.security.Principal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Employees")
@RestController
@RequestMapping("/api")
class WorkforceApi {
  private final RosterImport rosterImport;
  private final TermsTable terms;

  WorkforceApi(RosterImport rosterImport, TermsTable terms) {
    this.rosterImport = rosterImport;
    this.terms = terms;
  }

  @Operation(
      summary = "Import a roster, or preview what it would change (preparer)",
      requestBody =
          @io.swagger.v3.oas.annotations.parameters.RequestBody(
              content = @Content(mediaType = "text/csv", schema = @Schema(type = "string"))))
  @PostMapping(path = "/roster", consumes = "text/csv")
  RosterOutcome importRoster(
      @RequestParam @Nullable LocalDate effectiveFrom,
      @RequestParam(defaultValue = "false") boolean preview,
      @RequestHeader HttpHeaders headers,
      InputStream body,
      Principal user)
      throws IOException {
    Charset charset =
        requireNonNullElse(requireNonNull(headers.getContentType()).getCharset(), UTF_8);
    return rosterImport.run(
        new RosterImport.Upload(body, headers.getContentLength(), charset, effectiveFrom, preview),
        user.getName());
  }

  @Operation(
      summary = "Employees' latest terms, optionally those whose id or name holds the words of q")
  @GetMapping("/employees")
  Page<Terms> employees(
      @RequestParam(defaultValue = "") String q, @ParameterObject Page.Request page) {
    return terms.search(q, page);
  }

  @Operation(summary = "One employee's terms over time")
  @GetMapping("/employee")
  Employment employee(@RequestParam String employeeId) {
    return terms.get(employeeId);
  }
}
