package dev.waybill.inbox;

/** Traces the call of a handler, in the trace of the current {@code EventContext}. */
interface HandlerSpans {
  HandlerSpans NONE = (_, _, call) -> call.run();

  void around(String consumer, int events, Call call) throws ReflectiveOperationException;

  interface Call {
    void run() throws ReflectiveOperationException;
  }
}
