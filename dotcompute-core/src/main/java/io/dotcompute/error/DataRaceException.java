package io.dotcompute.error;

/**
 * The race checker found two items that conflict. The message gives the element, both items and both source lines. The
 * launch has written nothing.
 */
public final class DataRaceException extends ComputeException {
    private static final long serialVersionUID = 1L;

    public DataRaceException(String message) {
        super(message);
    }
}
