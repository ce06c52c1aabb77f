package dev.waybill.events;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * JSON through Jackson. Decimals keep every digit and their scale, times keep their offset, and
 * unknown fields are ignored. It has a mapper of its own, so that a change to an application's web
 * settings cannot change its events.
 */
public final class JsonEventSerializer implements EventSerializer {
  /** The media type of JSON, which a text payload has unless it says otherwise. */
  public static final String CONTENT_TYPE = "application/json";

  private static final int POOLED_BUFFERS = 100;

  private final JsonMapper mapper;
  private final Map<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();

  /** With Waybill's settings. */
  public JsonEventSerializer() {
    this(_ -> {});
  }

  /** With Waybill's settings and then yours, such as a module or a naming strategy. */
  public JsonEventSerializer(Consumer<JsonMapper.Builder> customizer) {
    JsonMapper.Builder builder = exactMapper();
    customizer.accept(builder);
    mapper = builder.build();
  }

  static JsonMapper.Builder exactMapper() {
    // The default pool is a linked queue, whose dead nodes make every garbage collection slow.
    var pool = JsonRecyclerPools.newBoundedPool(POOLED_BUFFERS);
    return JsonMapper.builder(JsonFactory.builder().recyclerPool(pool).build())
        .addModule(new QuickReading())
        // Otherwise a field without a getter would be left out in silence.
        .changeDefaultVisibility(visible -> visible.withFieldVisibility(Visibility.ANY))
        .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
        .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
        .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID);
  }

  @Override
  public String contentType() {
    return CONTENT_TYPE;
  }

  @Override
  public boolean isText() {
    return true;
  }

  @Override
  public byte[] serialize(Object event) {
    try {
      return mapper.writeValueAsBytes(event);
    } catch (JacksonException e) {
      throw EventFormatException.withoutPayload(
          "Cannot write " + event.getClass().getName() + " as JSON" + place(e), e);
    }
  }

  @Override
  public <T> T deserialize(byte[] payload, Class<T> eventClass) {
    try {
      return eventClass.cast(
          readers.computeIfAbsent(eventClass, mapper::readerFor).readValue(payload));
    } catch (JacksonException e) {
      throw EventFormatException.withoutPayload(
          "Cannot read " + eventClass.getName() + " from JSON" + place(e), e);
    }
  }

  private static String place(JacksonException failure) {
    return failure.getPath().isEmpty()
        ? ""
        : failure.getPath().stream()
            .map(JsonEventSerializer::declaredField)
            .collect(Collectors.joining(".", " at ", ""));
  }

  /** Any other step of a path, such as the key of a map, is part of the payload. */
  private static String declaredField(JacksonException.Reference step) {
    Object from = step.from();
    Class<?> owner =
        from instanceof Class<?> type ? type : from == null ? Object.class : from.getClass();
    String name = step.getPropertyName();
    return Arrays.stream(owner.getDeclaredFields()).anyMatch(field -> field.getName().equals(name))
        ? name
        : "*";
  }
}
