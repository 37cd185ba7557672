package io.dotcompute.spring.ai;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.sqlite.NativeLibraryNotFoundException;
import org.sqlite.SQLiteErrorCode;

/** Says what is wrong with a store's directory. */
record DirectoryErrors(Path directory) {
    UncheckedIOException of(SQLException failure) {
        if (failure.getCause() instanceof NativeLibraryNotFoundException) {
            return that(
                    "cannot be opened, since SQLite's native library did not load. Point -Djava.io.tmpdir at a"
                            + " writable folder that is not mounted noexec",
                    failure);
        }
        return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode())) {
            case SQLITE_BUSY, SQLITE_LOCKED ->
                that("is held by another process, or another store in this one", failure);
            case SQLITE_FULL -> that("is on a disk that is full. The change was not made", failure);
            // The statements are fixed, so a plain error means that a table is not as it was made.
            case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR -> damaged(failure.getMessage(), failure);
            default -> that("cannot be read or written: " + failure.getMessage(), failure);
        };
    }

    UncheckedIOException damaged(@Nullable String finding, @Nullable Exception cause) {
        return that("is damaged: " + finding + ". Restore it from a backup", cause);
    }

    UncheckedIOException that(String problem, @Nullable Exception cause) {
        String message = "The vector store's directory " + directory + " " + problem;
        return new UncheckedIOException(
                message, cause instanceof IOException io ? io : new IOException(message, cause));
    }
}
