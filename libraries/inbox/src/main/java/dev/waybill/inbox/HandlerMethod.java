package dev.waybill.inbox;

import dev.waybill.events.Envelope;
import dev.waybill.events.EventContext;
import dev.waybill.events.HeaderNames;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** A method marked with {@link Handler}, and the shape of its parameter. */
final class HandlerMethod {
  private final String name;
  private final Object bean;
  private final Method invocable;
  private final boolean takesList;
  private final boolean takesEnvelope;
  private final Class<?> declaredEvent;

  HandlerMethod(Object bean, Class<?> beanClass, Method method, TransactionCheck check) {
    this.name = ClassUtils.getUserClass(beanClass).getName() + "." + method.getName();
    this.bean = bean;
    if (method.getParameterCount() != 1 || method.getReturnType() != void.class) {
      throw wrongShape();
    }
    check.require(name, beanClass, method);
    ResolvableType parameter = ResolvableType.forMethodParameter(method, 0, beanClass);
    takesList = parameter.toClass() == List.class;
    ResolvableType element = takesList ? parameter.getGeneric() : parameter;
    takesEnvelope = element.toClass() == Envelope.class;
    declaredEvent = (takesEnvelope ? element.getGeneric() : element).toClass();
    if (declaredEvent == Object.class) {
      throw wrongShape();
    }
    invocable = AopUtils.selectInvocableMethod(method, bean.getClass());
    ReflectionUtils.makeAccessible(invocable);
  }

  boolean takesList() {
    return takesList;
  }

  Stream<Class<?>> eventClasses() {
    return leaves(declaredEvent);
  }

  /** Takes exactly one envelope unless the method takes a list. */
  void call(List<Envelope<?>> envelopes, InboxConsumer consumer)
      throws ReflectiveOperationException {
    List<?> arguments =
        takesEnvelope ? envelopes : envelopes.stream().map(Envelope::event).toList();
    EventContext.Scope scope = openContext(envelopes);
    try (scope) {
      consumer
          .spans()
          .around(
              consumer.name(),
              envelopes.size(),
              () -> {
                invocable.invoke(bean, takesList ? arguments : arguments.getFirst());
                PersistenceContexts.flushAndClear();
              });
    }
  }

  /** Several events have no one cause, but pass on the headers in which they all agree. */
  private static EventContext.Scope openContext(List<Envelope<?>> envelopes) {
    if (envelopes.size() == 1) {
      return EventContext.handling(envelopes.getFirst());
    }
    var shared = new HashMap<>(envelopes.getFirst().headers());
    shared.keySet().removeAll(HeaderNames.RESERVED);
    shared.entrySet().removeIf(header -> !allHave(envelopes, header.getKey(), header.getValue()));
    return new EventContext(shared.get(HeaderNames.CORRELATION_ID), null, shared).open();
  }

  private static boolean allHave(List<Envelope<?>> envelopes, String header, String value) {
    for (Envelope<?> envelope : envelopes) {
      if (!value.equals(envelope.headers().get(header))) {
        return false;
      }
    }
    return true;
  }

  private static Stream<Class<?>> leaves(Class<?> type) {
    return type.isSealed() && Modifier.isAbstract(type.getModifiers())
        ? Arrays.stream(type.getPermittedSubclasses()).flatMap(HandlerMethod::leaves).distinct()
        : Stream.of(type);
  }

  private InboxSetupException wrongShape() {
    return new InboxSetupException(
        "The handler " + name + " has a signature that the inbox cannot call.",
        "Return void and take one parameter: E, Envelope<E>, List<E> or List<Envelope<E>>, where E"
            + " is an event class.");
  }

  @Override
  public String toString() {
    return name;
  }
}
