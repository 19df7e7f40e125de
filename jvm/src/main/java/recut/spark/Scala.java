package recut.spark;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import scala.collection.Iterator;
import scala.collection.immutable.Nil$;

/**
 * Lets one jar serve Scala 2.12 and 2.13. {@code Seq} means another class in each, so a method of
 * Spark's that has one in its signature is found by name, and given a {@code List}, which is both.
 */
final class Scala {
  private Scala() {}

  @SuppressWarnings("unchecked")
  static <T> scala.collection.immutable.List<T> seq(List<T> items) {
    scala.collection.immutable.List<T> seq =
        (scala.collection.immutable.List<T>) (Object) Nil$.MODULE$;
    for (int i = items.size() - 1; i >= 0; i--) {
      seq = new scala.collection.immutable.$colon$colon<>(items.get(i), seq);
    }
    return seq;
  }

  /** Of any Scala collection. */
  @SuppressWarnings("unchecked")
  static <T> List<T> list(Object collection) {
    List<T> items = new ArrayList<>();
    for (Iterator<T> each = ((scala.collection.Iterable<T>) collection).iterator();
        each.hasNext(); ) {
      items.add(each.next());
    }
    return items;
  }

  @SuppressWarnings("unchecked")
  static <T> T call(Object target, String method, Object... arguments) {
    try {
      return (T) MethodUtils.invokeMethod(target, method, arguments);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  static <T> T create(Class<T> type, Object... arguments) {
    try {
      return ConstructorUtils.invokeConstructor(type, arguments);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  private static RuntimeException failure(ReflectiveOperationException e) {
    if (!(e instanceof InvocationTargetException)) {
      return new UnsupportedOperationException("recut does not support this release of Spark", e);
    }
    Throwable cause = e.getCause();
    return cause instanceof RuntimeException
        ? (RuntimeException) cause
        : new IllegalStateException(cause.getMessage(), cause);
  }
}
