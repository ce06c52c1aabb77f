package dev.waybill.payroll.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.payroll.common.InvalidInput;
import dev.waybill.payroll.common.NotFound;
import dev.waybill.payroll.common.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLEncoder;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.springframework.web.util.UriComponentsBuilder;

@ControllerAdvice(basePackageClasses = PageAdvice.class)
class PageAdvice {
  /** The address of this page with another {@code after}: {@code pager} in templates. */
  public record Pager(UriComponentsBuilder address) {
    public String after(String next) {
      return address
          .cloneBuilder()
          .replaceQueryParam("after", URLEncoder.encode(next, UTF_8))
          .build()
          .toUriString();
    }
  }

  @ModelAttribute("pager")
  Pager pager(HttpServletRequest request) {
    return new Pager(UriComponentsBuilder.newInstance().query(request.getQueryString()));
  }

  @ExceptionHandler
  ModelAndView notFound(NotFound e) {
    return error(HttpStatus.NOT_FOUND, "Not found", e);
  }

  @ExceptionHandler
  ModelAndView refused(Refusal e) {
    return error(HttpStatus.CONFLICT, "Not possible now", e);
  }

  @ExceptionHandler
  ModelAndView invalid(InvalidInput e) {
    return error(HttpStatus.UNPROCESSABLE_CONTENT, "Check the request", e);
  }

  /** Runs a form's command. A refusal is shown on the page that the form redirects to. */
  static boolean attempt(RedirectAttributes next, Runnable command) {
    try {
      command.run();
      return true;
    } catch (Refusal | NotFound | InvalidInput e) {
      next.addFlashAttribute("refusal", e.getMessage());
      return false;
    }
  }

  private static ModelAndView error(HttpStatus status, String title, RuntimeException cause) {
    return new ModelAndView(
        "error", Map.of("error", title, "detail", String.valueOf(cause.getMessage())), status);
  }
}
