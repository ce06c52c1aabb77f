package dev.waybill.payroll.rates;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.rates.domain.TaxYear;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** The built-in years, added to or replaced by the files in {@code payroll.rates-directory}. */
@Component
public class TaxYears {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          // These two keep a fingerprint the same however the file is written.
          .enable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .build();

  /** Passing over 2026-27.JSON or 2026-27.json.txt would leave the built-in rates in force. */
  private static final String MEANT_AS_RATES = "{*.json,[0-9][0-9][0-9][0-9]-[0-9][0-9].*}";

  private final Map<String, TaxYear> byName = new TreeMap<>();

  public TaxYears(@Value("${payroll.rates-directory:}") String directory) throws IOException {
    for (Resource file :
        new PathMatchingResourcePatternResolver().getResources("classpath:rates/*.json")) {
      load(file);
    }
    if (!directory.isEmpty()) {
      try (var files = Files.newDirectoryStream(Path.of(directory), MEANT_AS_RATES)) {
        for (Path file : files) {
          load(new FileSystemResource(file));
        }
      }
    }
  }

  /** Oldest first. */
  public List<TaxYear> all() {
    return List.copyOf(byName.values());
  }

  public TaxYear of(YearMonth month) {
    String name = TaxYear.nameOf(month);
    TaxYear year = byName.get(name);
    if (year == null) {
      throw new Refusal(
          "There are no rates for %s, only for %s. Add %s.json to payroll.rates-directory."
              .formatted(month, String.join(", ", byName.keySet()), name));
    }
    return year;
  }

  /** Changes with any figure of the month's year. Empty if the year has no rates. */
  public Optional<UUID> fingerprint(YearMonth month) {
    return Optional.ofNullable(byName.get(TaxYear.nameOf(month)))
        .map(year -> UUID.nameUUIDFromBytes(JSON.writeValueAsBytes(JSON.valueToTree(year))));
  }

  private void load(Resource file) throws IOException {
    try {
      TaxYear year = JSON.readValue(file.getContentAsByteArray(), TaxYear.class);
      if (!(year.name() + ".json").equals(file.getFilename())) {
        throw new IllegalStateException(
            "The rates file %s names the year %s, so it must be called %<s.json."
                .formatted(file.getFilename(), year.name()));
      }
      byName.put(year.name(), year);
    } catch (JacksonException e) {
      throw new IllegalStateException(
          "The rates file %s is not valid at or before line %d: %s"
              .formatted(
                  file.getFilename(),
                  requireNonNullElse(e.getLocation(), TokenStreamLocation.NA).getLineNr(),
                  e.getOriginalMessage()),
          e);
    }
  }
}
