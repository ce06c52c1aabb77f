package dev.waybill.consumers;

import org.springframework.core.env.Environment;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.core.type.filter.TypeFilter;
import org.springframework.util.ClassUtils;

/** Extends the inbox's switch to the consumer's whole package: its schema, pages and API. */
final class SwitchedOff implements TypeFilter {
  private final Environment environment;

  SwitchedOff(Environment environment) {
    this.environment = environment;
  }

  @Override
  public boolean match(MetadataReader type, MetadataReaderFactory types) {
    String packageName = ClassUtils.getPackageName(type.getClassMetadata().getClassName());
    String consumer = packageName.substring(packageName.lastIndexOf('.') + 1);
    return !environment.getProperty(
        "waybill.inbox.consumers." + consumer + ".enabled", Boolean.class, true);
  }
}
