package dev.waybill.events;

import java.lang.reflect.Constructor;
import java.time.Instant;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.ValueInstantiators;
import tools.jackson.databind.deser.std.StdValueInstantiator;
import tools.jackson.databind.ext.javatime.deser.YearMonthDeserializer;
import tools.jackson.databind.introspect.AnnotatedConstructor;
import tools.jackson.databind.module.SimpleModule;

/** Spares Jackson work that it repeats for every event. What is read stays the same. */
final class QuickReading extends SimpleModule {
  private static final long serialVersionUID = 1L;

  QuickReading() {
    super(QuickReading.class.getName());
    addDeserializer(YearMonth.class, new RepeatedMonths());
    addDeserializer(Instant.class, new PlainInstants());
  }

  @Override
  public void setupModule(SetupContext context) {
    super.setupModule(context);
    context.addValueInstantiators(
        new ValueInstantiators.Base() {
          @Override
          public ValueInstantiator modifyValueInstantiator(
              DeserializationConfig config,
              BeanDescription.Supplier bean,
              ValueInstantiator found) {
            return found.getClass() == StdValueInstantiator.class
                    && found.getWithArgsCreator() instanceof AnnotatedConstructor creator
                    && creator.getAnnotated().trySetAccessible()
                ? new DirectConstructor((StdValueInstantiator) found, creator.getAnnotated())
                : found;
          }
        });
  }

  /** Jackson adapts a method handle anew each time that it constructs a record. */
  private static final class DirectConstructor extends StdValueInstantiator {
    private final Constructor<?> constructor;

    DirectConstructor(StdValueInstantiator usual, Constructor<?> constructor) {
      super(usual);
      this.constructor = constructor;
    }

    @Override
    public Object createFromObjectWith(DeserializationContext context, Object[] arguments) {
      try {
        return constructor.newInstance(arguments);
      } catch (ReflectiveOperationException | IllegalArgumentException e) {
        return context.handleInstantiationProblem(
            _valueClass, arguments, rewrapCtorProblem(context, e));
      }
    }
  }

  /** Events in a row tend to name one month. A field with a format gets Jackson's own reader. */
  private static final class RepeatedMonths extends YearMonthDeserializer {
    private record Parsed(String text, YearMonth month) {}

    private volatile @Nullable Parsed last;

    @Override
    protected @Nullable YearMonth _fromString(
        JsonParser parser, DeserializationContext context, String text) {
      Parsed known = last;
      if (known != null && known.text().equals(text)) {
        return known.month();
      }
      YearMonth month = super._fromString(parser, context, text);
      if (month != null) {
        last = new Parsed(text, month);
      }
      return month;
    }
  }
}
