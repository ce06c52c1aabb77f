package dev.waybill.consumers.attendance;

import dev.waybill.consumers.attendance.Locks.MonthLock;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.YearMonth;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Attendance")
class AttendanceApi {
  private final Locks locks;

  AttendanceApi(Locks locks) {
    this.locks = locks;
  }

  @Operation(summary = "Each month's latest freeze or unfreeze, newest month first")
  @GetMapping("/api/attendance/months")
  List<LockChange> locks() {
    return locks.months();
  }

  @Operation(summary = "Whether a month's attendance is locked; one never frozen is not")
  @GetMapping("/api/attendance/months/{month}")
  MonthLock lock(@PathVariable YearMonth month) {
    return locks.of(month);
  }
}
