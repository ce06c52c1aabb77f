package dev.waybill.outbox.shop;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.event.TransactionPhase;
import org.springframework.transaction.event.TransactionalEventListener;

/** One listener of each kind. Each records "kind note", and runs what a test attached to that. */
public class Listeners {
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final Map<String, Runnable> reactions = new ConcurrentHashMap<>();

  public void reset() {
    heard.clear();
    reactions.clear();
  }

  public void when(String kindAndNote, Runnable reaction) {
    reactions.put(kindAndNote, reaction);
  }

  public List<String> heard(String kind) {
    return heard.stream()
        .filter(line -> line.startsWith(kind + " "))
        .map(line -> line.substring(kind.length() + 1))
        .toList();
  }

  @EventListener
  public void sync(Noted event) {
    hear("sync", event);
  }

  @TransactionalEventListener(phase = TransactionPhase.BEFORE_COMMIT)
  public void beforeCommit(Noted event) {
    hear("before", event);
  }

  @TransactionalEventListener
  public void afterCommit(Noted event) {
    hear("after", event);
  }

  @TransactionalEventListener(phase = TransactionPhase.AFTER_ROLLBACK)
  public void afterRollback(Noted event) {
    hear("rollback", event);
  }

  @Async
  @TransactionalEventListener
  public void async(Noted event) {
    if (event.note().startsWith("async")) {
      hear("async", event);
    }
  }

  private void hear(String kind, Noted event) {
    heard.add(kind + " " + event.note());
    reactions.getOrDefault(kind + " " + event.note(), () -> {}).run();
  }
}
