#include "harness/results/packing.h"

#include <string.h>

enum { LONGEST_NUMBER = 10, CHECKSUM_BYTES = 4 };

/* 32-bit FNV-1a. Without it a changed letter would read as other, plausible figures. */
static uint32_t checksum_of(const uint8_t *bytes, size_t length) {
  uint32_t sum = 2166136261;
  for (size_t i = 0; i < length; i++)
    sum = (sum ^ bytes[i]) * 16777619;
  return GUINT32_TO_LE(sum);
}

static uint64_t field_load(const char *field, size_t size) {
  if (size == sizeof(uint64_t))
    return *(const uint64_t *)field;
  return size == sizeof(int) ? (uint64_t)(*(const int *)field) : *(const bool *)field;
}

static void field_store(char *field, size_t size, uint64_t value) {
  if (size == sizeof(uint64_t))
    *(uint64_t *)field = value;
  else if (size == sizeof(int))
    *(int *)field = (int)value;
  else
    *(bool *)field = value;
}

static uint8_t *number_put(uint8_t *out, uint64_t number) {
  for (; number >= 0x80; number >>= 7)
    *out++ = (uint8_t)(number | 0x80);
  *out++ = (uint8_t)number;
  return out;
}

static uint8_t *column_pack(uint8_t *out, GArray *records, const Column *column) {
  size_t stride = g_array_get_element_size(records);
  size_t count = records->len;
  size_t size = column->size;
  const char *fields = records->data + column->offset;
  uint64_t value = 0;
  uint64_t before = 0;
  for (size_t i = 0; i < count;) {
    uint64_t difference = field_load(fields + i++ * stride, size) - value;
    value += difference;
    out = number_put(out, difference << 1 ^ -(difference >> 63));
    if (difference == before) {
      size_t start = i;
      for (; i < count && field_load(fields + i * stride, size) == value + difference; i++)
        value += difference;
      out = number_put(out, i - start);
    }
    before = difference;
  }
  return out;
}

char *records_pack(GArray *records, const Column *columns) {
  size_t fields = 0;
  for (const Column *column = columns; column->size; column++)
    fields += records->len;
  g_autofree uint8_t *bytes = g_malloc((fields + 1) * (LONGEST_NUMBER + 1) + CHECKSUM_BYTES);
  uint8_t *out = number_put(bytes, records->len);
  for (const Column *column = columns; records->len && column->size; column++)
    out = column_pack(out, records, column);
  uint32_t checksum = checksum_of(bytes, out - bytes);
  memcpy(out, &checksum, CHECKSUM_BYTES);
  return g_base64_encode(bytes, out - bytes + CHECKSUM_BYTES);
}

typedef struct Cursor {
  const uint8_t *next, *end;
} Cursor;

static bool number_take(Cursor *cursor, uint64_t *number) {
  *number = 0;
  for (int shift = 0; shift < 64 && cursor->next < cursor->end; shift += 7) {
    uint8_t byte = *cursor->next++;
    *number |= (uint64_t)(byte & 0x7f) << shift;
    if (byte < 0x80)
      return true;
  }
  return false;
}

static bool column_unpack(Cursor *cursor, GArray *records, const Column *column) {
  size_t stride = g_array_get_element_size(records);
  size_t count = records->len;
  size_t size = column->size;
  uint64_t largest = size == sizeof(bool) ? 1 : column->limit - 1;
  char *fields = records->data + column->offset;
  uint64_t value = 0;
  uint64_t before = 0;
  for (size_t i = 0; i < count;) {
    uint64_t folded;
    uint64_t repeats = 0;
    if (!number_take(cursor, &folded))
      return false;
    uint64_t difference = folded >> 1 ^ -(folded & 1);
    if (difference == before && (!number_take(cursor, &repeats) || repeats >= count - i))
      return false;
    before = difference;
    size_t end = i + 1 + repeats;
    if (value == 0 && difference == 0)
      i = end; /* new records hold zeros already */
    for (; i < end; i++) {
      value += difference;
      if (value > largest)
        return false;
      field_store(fields + i * stride, size, value);
    }
  }
  return true;
}

bool records_unpack(const char *text, const Column *columns, GArray *records) {
  size_t length;
  g_autofree uint8_t *bytes = g_base64_decode(text, &length);
  if (length < CHECKSUM_BYTES)
    return false;
  Cursor cursor = {bytes, bytes + length - CHECKSUM_BYTES};
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION /* a fuzzer would never get past the checksum */
  uint32_t checksum = checksum_of(bytes, length - CHECKSUM_BYTES);
  if (memcmp(cursor.end, &checksum, CHECKSUM_BYTES) != 0)
    return false;
#endif
  uint64_t count;
  if (!number_take(&cursor, &count) || count > MAX_PACKED_RECORDS)
    return false;
  g_array_set_size(records, count);
  for (const Column *column = columns; count && column->size; column++)
    if (!column_unpack(&cursor, records, column))
      return false;
  return cursor.next == cursor.end;
}
