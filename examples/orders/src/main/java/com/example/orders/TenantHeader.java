package com.example.orders;

import dev.waybill.outbox.EventDecorator;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** Stamps each event with the tenant of the request that caused it. */
@Component
class TenantHeader implements EventDecorator {
  static final String NAME = "tenant";

  @Override
  public void decorate(Object event, Map<String, String> headers) {
    if (RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes current) {
      // A real service would take the tenant from the authenticated user.
      headers.computeIfAbsent(NAME, name -> current.getRequest().getHeader("X-Tenant"));
    }
  }
}
