package dev.waybill.payroll.web;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** Gives an application the sign-in, and the helpers that the page layout uses. */
@AutoConfiguration(
    beforeName = {
      "org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration",
      "org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration",
      "org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration"
    })
@EnableConfigurationProperties(SignInProperties.class)
@Import({SecurityConfiguration.class, SignInPage.class, ProblemAdvice.class})
class PayrollWebAutoConfiguration {
  @Bean
  MappedInterceptor nulGuard() {
    return new MappedInterceptor(null, new NulGuard());
  }

  @Bean
  Show show() {
    return new Show();
  }

  @Bean
  Viewer viewer() {
    return new Viewer();
  }
}
