package dev.waybill.outbox;

import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.integrator.spi.Integrator;

/**
 * Found by Hibernate's service loader, and so present in every persistence unit: one that cannot
 * reach the outbox refuses an aggregate's events instead of losing them. Not for use by
 * applications.
 */
public final class AggregateIntegrator implements Integrator {

  @Override
  public void integrate(
      Metadata metadata, BootstrapContext bootstrap, SessionFactoryImplementor factory) {
    EventListenerRegistry registry = factory.getEventListenerRegistry();
    var collector = new AggregateCollector();
    registry.getEventListenerGroup(EventType.POST_INSERT).appendListener(collector);
    registry.getEventListenerGroup(EventType.POST_UPDATE).appendListener(collector);
    registry.getEventListenerGroup(EventType.POST_UPSERT).appendListener(collector);
    registry.getEventListenerGroup(EventType.POST_DELETE).appendListener(collector);
    registry.getEventListenerGroup(EventType.MERGE).appendListener(collector);
    registry.getEventListenerGroup(EventType.REFRESH).prependListener(collector);
    registry.getEventListenerGroup(EventType.CLEAR).appendListener(collector);
    var flush = new AggregateFlush();
    registry.getEventListenerGroup(EventType.FLUSH).appendListener(flush);
    registry.getEventListenerGroup(EventType.AUTO_FLUSH).appendListener(flush);
  }
}
