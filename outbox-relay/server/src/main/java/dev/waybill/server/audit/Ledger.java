package dev.waybill.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.util.FileSystemUtils;

/**
 * Groups facts by event with little memory. They are dealt by id into temporary files, which are
 * then read one at a time. The files hold ids, positions and checksums, and no payloads.
 */
final class Ledger implements AutoCloseable {
  private static final int FILES = 128;
  private static final int FIXED_BYTES = 37;
  private static final Fact.Kind[] KINDS = Fact.Kind.values();

  private final Path directory = Files.createTempDirectory("waybill-ledger");
  private final DataOutputStream[] files = new DataOutputStream[FILES];
  private final long[] counts = new long[FILES];
  private final ByteBuffer fixed = ByteBuffer.allocate(FIXED_BYTES);

  Ledger() throws IOException {}

  /** The outbox's facts must come first: facts about any other event are dropped. */
  void add(Fact fact) {
    // Ids that count upwards differ only in a few bits.
    int file = Math.floorMod((fact.event().hashCode() * 0x9E3779B9) >>> 16, FILES);
    byte[] note = fact.note().getBytes(UTF_8);
    fixed
        .clear()
        .putLong(fact.event().getMostSignificantBits())
        .putLong(fact.event().getLeastSignificantBits())
        .put((byte) Arrays.binarySearch(KINDS, fact.kind()))
        .putInt(fact.subject())
        .putLong(fact.number())
        .putInt(fact.checksum())
        .putInt(note.length);
    try {
      if (counts[file]++ == 0) {
        files[file] =
            new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path(file))));
      }
      files[file].write(fixed.array());
      files[file].write(note);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives each event's facts, of which the first is the outbox's. */
  void forEachEvent(Consumer<List<Fact>> visitor) throws IOException {
    for (int file = 0; file < FILES; file++) {
      if (counts[file] > 0) {
        files[file].close();
        read(file).values().forEach(visitor);
      }
    }
  }

  private Map<UUID, List<Fact>> read(int file) throws IOException {
    Map<UUID, List<Fact>> events = new HashMap<>();
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path(file))))) {
      for (long left = counts[file]; left > 0; left--) {
        Fact fact = next(in);
        if (fact.kind() == Fact.Kind.PENDING || fact.kind() == Fact.Kind.RELAYED) {
          events.putIfAbsent(fact.event(), new ArrayList<>());
        }
        List<Fact> known = events.get(fact.event());
        if (known != null) {
          known.add(fact);
        }
      }
    }
    return events;
  }

  private Fact next(DataInputStream in) throws IOException {
    in.readFully(fixed.clear().array());
    return new Fact(
        new UUID(fixed.getLong(), fixed.getLong()),
        KINDS[fixed.get()],
        fixed.getInt(),
        fixed.getLong(),
        fixed.getInt(),
        readNote(in, fixed.getInt()));
  }

  private static String readNote(DataInputStream in, int length) throws IOException {
    return length == 0 ? "" : new String(in.readNBytes(length), UTF_8);
  }

  private Path path(int file) {
    return directory.resolve(Integer.toString(file));
  }

  @Override
  public void close() throws IOException {
    try {
      for (DataOutputStream file : files) {
        if (file != null) {
          file.close();
        }
      }
    } finally {
      FileSystemUtils.deleteRecursively(directory);
    }
  }
}
