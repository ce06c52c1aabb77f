package dev.waybill.payroll.web;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.HandlerInterceptor;

/** Refuses a parameter with a NUL character, which PostgreSQL can neither store nor compare. */
class NulGuard implements HandlerInterceptor {
  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (request.getDispatcherType() == DispatcherType.REQUEST
        && request.getParameterMap().values().stream()
            .flatMap(Stream::of)
            .anyMatch(value -> value.indexOf('\0') >= 0)) {
      throw new ResponseStatusException(
          HttpStatus.BAD_REQUEST, "A parameter holds a NUL character.");
    }
    return true;
  }
}
