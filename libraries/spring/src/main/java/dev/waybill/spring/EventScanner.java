package dev.waybill.spring;

import dev.waybill.events.Event;
import dev.waybill.events.EventDefinitionException;
import java.util.List;
import java.util.Objects;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.core.type.filter.TypeFilter;
import org.springframework.util.ClassUtils;

/** Finds event classes ahead of their first use, so that a mistake stops the start-up. */
final class EventScanner {
  private final ResourceLoader resources;

  EventScanner(ResourceLoader resources) {
    this.resources = resources;
  }

  List<Class<?>> annotatedUnder(String packageName) {
    return scan(packageName, new AnnotationTypeFilter(Event.class));
  }

  List<Class<?>> directlyIn(String packageName) {
    List<Class<?>> classes =
        scan(
            packageName,
            (reader, _) ->
                !reader.getClassMetadata().hasEnclosingClass()
                    && ClassUtils.getPackageName(reader.getClassMetadata().getClassName())
                        .equals(packageName));
    if (classes.isEmpty()) {
      throw new EventDefinitionException(
          "waybill.events.mapped-packages lists '"
              + packageName
              + "', which holds no class. Check its spelling and the classpath.");
    }
    return classes;
  }

  private List<Class<?>> scan(String packageName, TypeFilter filter) {
    var scanner = new ClassPathScanningCandidateComponentProvider(false);
    scanner.setResourceLoader(resources);
    scanner.addIncludeFilter(filter);
    return scanner.findCandidateComponents(packageName).stream()
        .map(found -> Objects.requireNonNull(found.getBeanClassName()))
        .<Class<?>>map(name -> ClassUtils.resolveClassName(name, resources.getClassLoader()))
        .toList();
  }
}
