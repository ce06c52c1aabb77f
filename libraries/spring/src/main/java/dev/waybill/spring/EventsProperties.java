package dev.waybill.spring;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where event classes are found.
 *
 * @param packages Packages, besides the application's own, whose annotated events are checked at
 *     start-up.
 * @param mappedPackages Packages of another service's events. Each class directly in one is read
 *     under its simple name, with no annotation.
 */
@ConfigurationProperties(prefix = "waybill.events", ignoreUnknownFields = false)
record EventsProperties(
    @DefaultValue List<String> packages, @DefaultValue List<String> mappedPackages) {}
