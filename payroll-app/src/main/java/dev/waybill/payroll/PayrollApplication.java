package dev.waybill.payroll;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication(proxyBeanMethods = false)
public class PayrollApplication {
  private PayrollApplication() {}

  public static void main(String[] args) {
    SpringApplication.run(PayrollApplication.class, args);
  }
}
