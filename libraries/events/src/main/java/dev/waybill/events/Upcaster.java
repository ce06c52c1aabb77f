package dev.waybill.events;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Lifts the payload of an event from one version to the next, as it is read.
 *
 * @param type the event's name
 * @param fromVersion the version that it takes; it gives the one after
 * @param lift returns the new payload, and leaves the array that it is given unchanged
 */
public record Upcaster(String type, int fromVersion, UnaryOperator<byte[]> lift) {
  private static final JsonMapper JSON = JsonEventSerializer.exactMapper().build();

  /** An upcaster that edits a JSON object in place. Decimals pass through it unchanged. */
  public static Upcaster json(String type, int fromVersion, Consumer<ObjectNode> edit) {
    return new Upcaster(
        type,
        fromVersion,
        payload -> {
          ObjectNode object = JSON.readValue(payload, ObjectNode.class);
          edit.accept(object);
          return JSON.writeValueAsBytes(object);
        });
  }
}
