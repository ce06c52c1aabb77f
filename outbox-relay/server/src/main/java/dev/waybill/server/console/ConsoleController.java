package dev.waybill.server.console;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.audit.Moments;
import dev.waybill.server.audit.Selection;
import dev.waybill.server.operations.Operations;
import dev.waybill.server.remedy.Replay;
import dev.waybill.server.service.Sampler;
import dev.waybill.server.view.Pages;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.core.Authentication;
import org.springframework.stereotype.Controller;
import org.springframework.validation.BindException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** Asks {@link Operations} for a report, and hands it to the template of the same name. */
@Controller
final class ConsoleController {
  private static final int LISTED = 100;

  private final Operations operations;
  private final Sampler sampler;

  ConsoleController(Operations operations, Sampler sampler) {
    this.operations = operations;
    this.sampler = sampler;
  }

  @GetMapping("/")
  ModelAndView status(Authentication login) {
    return show("status", login, operations::status);
  }

  @GetMapping("/samples")
  @ResponseBody
  List<Sampler.Sample> samples() {
    return sampler.history();
  }

  @GetMapping("/verify")
  ModelAndView verify(
      SelectionForm form, @RequestParam @Nullable String run, Authentication login) {
    return run == null
        ? blank("verify", login)
        : show("verify", login, () -> operations.verify(form.selection(), LISTED));
  }

  @GetMapping("/trace")
  ModelAndView trace(SelectionForm form, Authentication login) {
    String key = SelectionForm.given(form.key());
    if (form.id() == null && key == null) {
      return blank("trace", login);
    }
    boolean payload = Visitor.of(login).seesPayloads();
    return show(
        "trace",
        login,
        () ->
            operations.trace(
                Selection.eventOrAggregate(form.id(), key, Moments.parse(form.since())), payload));
  }

  @GetMapping("/parked")
  ModelAndView parked(@RequestParam @Nullable UUID id, Authentication login) {
    boolean payload = Visitor.of(login).seesPayloads();
    return show(
        "parked",
        login,
        () -> id == null ? operations.parked(LISTED) : operations.showParked(id, payload));
  }

  @GetMapping("/replay")
  ModelAndView replayForm(Authentication login) {
    return blank("replay", login);
  }

  @GetMapping("/doctor")
  ModelAndView doctor(Authentication login) {
    return show("doctor", login, operations::doctor);
  }

  @GetMapping("/actions")
  ModelAndView actions(Authentication login) {
    return show("actions", login, () -> operations.actions(LISTED));
  }

  @PostMapping("/replay")
  ModelAndView replay(
      SelectionForm form,
      @RequestParam @Nullable String topic,
      @RequestParam boolean dryRun,
      Authentication login,
      RedirectAttributes next) {
    if (SelectionForm.given(topic) != null && !Visitor.of(login).seesPayloads()) {
      throw new AccessDeniedException("Choosing the topic would let payloads be read there");
    }
    Supplier<Report> replay =
        () ->
            operations.replay(
                new Replay.Request(form.selection(), SelectionForm.given(topic), dryRun),
                Visitor.of(login).actor());
    return dryRun ? show("replay", login, replay) : act("/replay", next, replay);
  }

  @PostMapping("/parked/retry")
  ModelAndView retry(
      @RequestParam @Nullable UUID id,
      @RequestParam @Nullable String owner,
      Authentication login,
      RedirectAttributes next) {
    return act("/parked", next, () -> operations.retry(id, owner, Visitor.of(login).actor()));
  }

  @PostMapping("/parked/discard")
  ModelAndView discard(
      @RequestParam UUID id,
      @RequestParam String owner,
      @RequestParam String reason,
      Authentication login,
      RedirectAttributes next) {
    return act(
        "/parked", next, () -> operations.discard(id, owner, reason, Visitor.of(login).actor()));
  }

  @ExceptionHandler({BindException.class, MethodArgumentTypeMismatchException.class})
  ModelAndView malformed(Authentication login) {
    ModelAndView view = blank("trace", login);
    view.setStatus(HttpStatus.BAD_REQUEST);
    return view.addObject("problem", "That is not an event's id, which is a UUID.");
  }

  private static ModelAndView blank(String section, Authentication login) {
    return new ModelAndView("console", Map.of("section", section, "visitor", Visitor.of(login)));
  }

  private static ModelAndView show(String section, Authentication login, Supplier<Report> ask) {
    ModelAndView view = blank(section, login);
    try {
      Report report = ask.get();
      return view.addObject("report", report).addObject("page", Pages.of(report));
    } catch (OperationException e) {
      return view.addObject("problem", e.getMessage());
    }
  }

  /** Redirects afterwards, so that reloading the page does not act again. */
  private static ModelAndView act(String then, RedirectAttributes next, Supplier<Report> action) {
    try {
      next.addFlashAttribute("notice", Pages.of(action.get()).summary());
    } catch (OperationException e) {
      next.addFlashAttribute("problem", e.getMessage());
    }
    return new ModelAndView("redirect:" + then);
  }
}
