package dev.waybill.systemtests.bench;

import dev.waybill.events.Event;
import dev.waybill.inbox.Handler;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.IntStream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.implementation.MethodCall;
import net.bytebuddy.matcher.ElementMatchers;

/** Generates the annotated event classes and handler methods that a user would write out. */
final class SampleTypes {
  private static final List<Class<? extends Sample>> CLASSES =
      IntStream.range(0, Shape.TYPES.types())
          .<Class<? extends Sample>>mapToObj(SampleTypes::declare)
          .toList();

  private SampleTypes() {}

  static String name(int type) {
    return "Sample" + type;
  }

  static Class<? extends Sample> eventClass(int type) {
    return CLASSES.get(type);
  }

  /** A bean with a handler for each of the shape's types. Only the slow one takes single events. */
  static Class<? extends SampleConsumer> consumer(Shape shape) {
    boolean slow = shape == Shape.SLOW_HANDLER;
    var handler = AnnotationDescription.Builder.ofType(Handler.class).define("consumer", "samples");
    var body = MethodCall.invoke(ElementMatchers.named(slow ? "applySlowly" : "apply"));
    DynamicType.Builder<SampleConsumer> bean = new ByteBuddy().subclass(SampleConsumer.class);
    for (int type = 0; type < shape.types(); type++) {
      var list = TypeDescription.Generic.Builder.parameterizedType(List.class, eventClass(type));
      bean =
          bean.defineMethod("on" + name(type), void.class, Modifier.PUBLIC)
              .withParameters(
                  slow ? TypeDescription.ForLoadedType.of(eventClass(type)) : list.build())
              .intercept(body.withAllArguments())
              .annotateMethod(handler.build());
    }
    return load(bean);
  }

  private static Class<? extends Sample> declare(int type) {
    var event =
        AnnotationDescription.Builder.ofType(Event.class)
            .define("name", name(type))
            .define("aggregate", "sample")
            .define("key", "key");
    return load(new ByteBuddy().subclass(Sample.class).annotateType(event.build()));
  }

  private static <T> Class<? extends T> load(DynamicType.Builder<T> type) {
    var inThisPackage = ClassLoadingStrategy.UsingLookup.of(MethodHandles.lookup());
    return type.make().load(SampleTypes.class.getClassLoader(), inThisPackage).getLoaded();
  }
}
