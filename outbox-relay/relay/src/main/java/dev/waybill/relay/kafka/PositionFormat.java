package dev.waybill.relay.kafka;

import dev.waybill.relay.protocol.Position;
import dev.waybill.relay.protocol.Transactions;
import dev.waybill.relay.protocol.XidSet;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A position as the JSON value of a record in the position topic. */
final class PositionFormat {
  private static final int VERSION = 1;
  private static final JsonMapper JSON = JsonMapper.shared();

  private PositionFormat() {}

  static byte[] write(Position position) {
    ObjectNode json =
        JSON.createObjectNode()
            .put("format", VERSION)
            .put("run", position.run())
            .put("number", position.number())
            .put("heldStamp", position.heldStamp());
    write(position.relayed(), json.putObject("relayed"));
    Position.Begun begun = position.begun();
    if (begun != null) {
      ObjectNode part =
          json.putObject("begun")
              .put("repair", begun.repair())
              .put("throughSeq", begun.throughSeq());
      write(begun.transactions(), part.putObject("transactions"));
    }
    return JSON.writeValueAsBytes(json);
  }

  static Position read(byte[] value) {
    JsonNode json = JSON.readTree(value);
    if (json.path("format").asInt(0) != VERSION) {
      throw new IllegalStateException(
          "The position in Kafka has format %s, and this release reads format %d. Upgrade it."
              .formatted(json.path("format"), VERSION));
    }
    JsonNode begun = json.get("begun");
    return new Position(
        json.required("run").asLong(),
        json.required("number").asLong(),
        json.required("heldStamp").asLong(),
        transactions(json.required("relayed")),
        begun == null
            ? null
            : new Position.Begun(
                transactions(begun.required("transactions")),
                begun.required("throughSeq").asLong(),
                begun.required("repair").asBoolean()));
  }

  private static void write(Transactions transactions, ObjectNode json) {
    transactions.byRun().forEach((run, xids) -> json.put(run.toString(), xids.toString()));
  }

  private static Transactions transactions(JsonNode json) {
    Map<Long, XidSet> byRun = new HashMap<>();
    json.forEachEntry((run, xids) -> byRun.put(Long.valueOf(run), XidSet.parse(xids.asString())));
    return new Transactions(byRun);
  }
}
