package dev.waybill.consumers.analytics;

import dev.waybill.consumers.analytics.CostReports.DepartmentCost;
import dev.waybill.consumers.analytics.CostReports.Figures;
import dev.waybill.consumers.analytics.CostReports.MonthCost;
import dev.waybill.consumers.support.Cursor;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
class AnalyticsPages {
  private static final int MONTHS_IN_CHART = 13;
  private static final int DEPARTMENTS_IN_CHART = 10;
  private static final DateTimeFormatter LABEL = DateTimeFormatter.ofPattern("MMM uuuu", Locale.UK);

  private final CostReports costs;

  AnalyticsPages(CostReports costs) {
    this.costs = costs;
  }

  @GetMapping("/analytics")
  String months(Model model) {
    List<MonthCost> months = costs.months();
    List<MonthCost> recent =
        months.stream()
            .limit(MONTHS_IN_CHART)
            .sorted(Comparator.comparing(MonthCost::month))
            .toList();
    model.addAttribute("months", months);
    model.addAttribute("cost", byMonth(recent, Figures::cost));
    model.addAttribute("headcount", byMonth(recent, AnalyticsPages::headcount));
    return "analytics/months";
  }

  @GetMapping("/analytics/{month}")
  String month(@PathVariable YearMonth month, Cursor cursor, Model model) {
    MonthCost total = costs.month(month);
    List<DepartmentCost> costliest = costs.costliest(total, DEPARTMENTS_IN_CHART);
    model.addAttribute("total", total);
    model.addAttribute("page", costs.departments(total, cursor));
    model.addAttribute("cost", byDepartment(total, costliest, Figures::cost));
    model.addAttribute("headcount", byDepartment(total, costliest, AnalyticsPages::headcount));
    return "analytics/month";
  }

  private static BigDecimal headcount(Figures figures) {
    return BigDecimal.valueOf(figures.headcount());
  }

  private static List<Bar> byMonth(List<MonthCost> months, Function<Figures, BigDecimal> value) {
    return Bar.chart(
        months,
        month -> LABEL.format(month.month()),
        value.compose(MonthCost::figures),
        MonthCost::provisional);
  }

  private static List<Bar> byDepartment(
      MonthCost month, List<DepartmentCost> departments, Function<Figures, BigDecimal> value) {
    return Bar.chart(
        departments,
        DepartmentCost::department,
        value.compose(DepartmentCost::figures),
        _ -> month.provisional());
  }
}
