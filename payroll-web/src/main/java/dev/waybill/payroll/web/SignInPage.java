package dev.waybill.payroll.web;

import java.util.Map;
import java.util.TreeMap;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
class SignInPage {
  private final boolean passwords;
  private final Map<String, String> providerNames = new TreeMap<>();

  SignInPage(SignInProperties signIn, ObjectProvider<ClientRegistrationRepository> providers) {
    passwords = !signIn.users().isEmpty();
    if (providers.getIfAvailable() instanceof Iterable<?> registrations) {
      for (Object each : registrations) {
        ClientRegistration provider = (ClientRegistration) each;
        providerNames.put(provider.getRegistrationId(), provider.getClientName());
      }
    }
  }

  @GetMapping("/login")
  ModelAndView page() {
    return new ModelAndView("login", Map.of("passwords", passwords, "providers", providerNames));
  }
}
