package dev.waybill.consumers.support;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * Fills a record, and the records inside it, from the columns named like their components. Spring's
 * own mapper cannot nest, and finds snake-case columns by catching an exception for each value.
 */
final class RecordMapper<T> implements RowMapper<T> {
  private interface Reader {
    @Nullable Object read(ResultSet row) throws SQLException;
  }

  private final Constructor<T> constructor;
  private final List<Reader> components;

  RecordMapper(Class<T> type) {
    constructor = BeanUtils.getResolvableConstructor(type);
    components = Arrays.stream(type.getRecordComponents()).map(RecordMapper::reader).toList();
  }

  @Override
  public T mapRow(ResultSet row, int number) throws SQLException {
    @Nullable Object[] values = new Object[components.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = components.get(i).read(row);
    }
    return BeanUtils.instantiateClass(constructor, values);
  }

  private static Reader reader(RecordComponent component) {
    Class<?> type = component.getType();
    String column = JdbcUtils.convertPropertyNameToUnderscoreName(component.getName());
    if (type.isRecord()) {
      RecordMapper<?> nested = new RecordMapper<>(type);
      return row -> nested.mapRow(row, 0);
    }
    if (type == YearMonth.class) {
      return row -> YearMonth.from(row.getObject(column, LocalDate.class));
    }
    if (type == Instant.class) {
      return row -> row.getObject(column) instanceof Timestamp time ? time.toInstant() : null;
    }
    return row -> {
      Object value = row.getObject(column);
      return type.isInstance(value)
          ? value
          : DefaultConversionService.getSharedInstance().convert(value, type);
    };
  }
}
