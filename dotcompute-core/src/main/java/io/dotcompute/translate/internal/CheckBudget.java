package io.dotcompute.translate.internal;

/** The memory and time that one race check may use. Each method throws if there is no more. */
public interface CheckBudget {
    /** Comes before an allocation. */
    void reserve(long bytes);

    void checkTime();
}
