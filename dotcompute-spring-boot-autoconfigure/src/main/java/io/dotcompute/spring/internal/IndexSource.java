package io.dotcompute.spring.internal;

import io.dotcompute.search.IndexStatistics;
import java.util.List;

/** A bean through which another module puts its vector indexes on the endpoint. */
public interface IndexSource {
    List<IndexStatistics> statistics();
}
