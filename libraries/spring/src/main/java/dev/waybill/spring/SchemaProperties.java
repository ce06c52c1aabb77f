package dev.waybill.spring;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who looks after Waybill's tables.
 *
 * @param migrate Whether to create and upgrade the schema "waybill" at start-up. Turn it off if the
 *     application's database user may not, and let the relay do it.
 */
@ConfigurationProperties(prefix = "waybill.schema", ignoreUnknownFields = false)
record SchemaProperties(@DefaultValue("true") boolean migrate) {}
