package dev.waybill.payroll.pages;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.InvalidInput;
import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.payslip.PayslipReports;
import dev.waybill.payroll.roster.RosterImport;
import dev.waybill.payroll.workforce.PayInputTable;
import dev.waybill.payroll.workforce.TermsTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.security.Principal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;

@Controller
class WorkforcePages {
  private final RosterImport rosterImport;
  private final TermsTable terms;
  private final PayInputTable payInputs;
  private final PayslipReports reports;

  WorkforcePages(
      RosterImport rosterImport,
      TermsTable terms,
      PayInputTable payInputs,
      PayslipReports reports) {
    this.rosterImport = rosterImport;
    this.terms = terms;
    this.payInputs = payInputs;
    this.reports = reports;
  }

  @GetMapping("/employees")
  String employees(@RequestParam(defaultValue = "") String q, Page.Request page, Model model) {
    model.addAttribute("q", q).addAttribute("employees", terms.search(q, page));
    return "employees";
  }

  @GetMapping("/employee")
  String employee(@RequestParam String employeeId, Page.Request page, Model model) {
    model
        .addAttribute("employment", terms.get(employeeId))
        .addAttribute("beginning", Checks.EARLIEST_DATE)
        .addAttribute("inputs", payInputs.of(employeeId, page))
        .addAttribute("payslips", reports.of(employeeId));
    return "employee";
  }

  @GetMapping("/roster")
  String roster() {
    return "roster";
  }

  @PostMapping("/roster")
  String importRoster(
      @RequestParam MultipartFile file,
      @RequestParam Charset charset,
      @RequestParam @Nullable LocalDate effectiveFrom,
      @RequestParam boolean preview,
      Principal user,
      Model model)
      throws IOException {
    try (InputStream bytes = file.getInputStream()) {
      model.addAttribute(
          "outcome",
          rosterImport.run(
              new RosterImport.Upload(bytes, file.getSize(), charset, effectiveFrom, preview),
              user.getName()));
    } catch (InvalidInput e) {
      model.addAttribute("faults", e.faults());
    }
    return "roster";
  }
}
