package dev.waybill.systemtests.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rule whose packages have no classes fails, so a rename cannot switch one off. */
class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.waybill");

  @ParameterizedTest(name = "{0} never uses {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          events..          | org.springframework.. java.sql.. org.apache.kafka.. dev.waybill.store..
          store..           | org.springframework.. org.apache.kafka..
          outbox..          | org.apache.kafka.. dev.waybill.relay.. dev.waybill.inbox..
          inbox..           | dev.waybill.relay.. dev.waybill.outbox..
          relay             | org.springframework..
          relay.postgres..  | org.springframework.. org.apache.kafka..
          relay.kafka..     | org.springframework.. java.sql..
          relay.debezium..  | org.springframework..
          relay.protocol..  | org.springframework.. java.sql.. org.apache.kafka.. java.io.. java.net..
          payroll..         | dev.waybill.consumers..
          payroll..domain.. | org.springframework.. org.hibernate.. java.sql.. org.apache.kafka..
          """)
  void keepsItsDistance(String subject, String forbidden) {
    noClasses()
        .that()
        .resideInAPackage("dev.waybill." + subject)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden.split(" ", -1))
        .check(CODE);
  }

  @Test
  void librariesAndRelayKnowNothingOfPayroll() {
    noClasses()
        .that()
        .resideInAnyPackage(
            own("events", "store", "spring", "outbox", "inbox", "test", "relay", "server"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(own("payroll", "consumers"))
        .check(CODE);
  }

  @Test
  void consumersSeeOnlyPayrollsContractsAndItsSharedLook() {
    noClasses()
        .that()
        .resideInAPackage("dev.waybill.consumers..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.waybill.payroll..")
                .and(resideOutsideOfPackages(own("payroll.events", "payroll.web"))))
        .check(CODE);
  }

  @Test
  void onlyTheRelaysReaderSeesDebezium() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.waybill.relay.debezium..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.debezium..")
        .check(CODE);
  }

  @Test
  void theServersDependOnNoOtherModule() {
    noClasses()
        .that()
        .resideInAPackage("dev.waybill.servers..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.waybill..").and(resideOutsideOfPackages(own("servers"))))
        .check(CODE);
  }

  private static String[] own(String... packages) {
    return Arrays.stream(packages).map(name -> "dev.waybill." + name + "..").toArray(String[]::new);
  }
}
