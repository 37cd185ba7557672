package io.dotcompute.translate.internal.table;

import java.util.Map;

/** @param columns for each, a {@link PackedColumn}, a device array, or the boxed number of a single row */
record PackedGraph(Map<Column, Object> columns, Packing packing) {}
